import type { SkillResult } from "../result/skill-result.js";

/** The short, structured form in which a model sees that a call did not succeed. */
export interface Failure {
  /** `unknown` means that a write may or may not have happened. */
  status: "error" | "cancelled" | "unknown";
  type: string;
  retryable: boolean;
  message: string;
  retryAfterMs?: number;
  /** For a write: it certainly changed nothing. */
  noEffect?: boolean;
  /** For a read: another tool that may serve. */
  tryInstead?: string;
}

export type Outcome = ({ status: "ok" } & SkillResult) | Failure;

export function failure(type: string, message: string, retryable = false): Failure {
  return { status: "error", type, retryable, message };
}

export function cancelled(message: string): Failure {
  return { status: "cancelled", type: "cancelled", retryable: false, message };
}

export function unknownOutcome(type: string, cause: string): Failure {
  const message = `${cause} It may or may not have happened. Do not send it again; tell the user.`;
  return { status: "unknown", type, retryable: false, message };
}

export const CUT_OFF = unknownOutcome("interrupted", "The run stopped before this call reported.");

const ANSWERS = ["forbidden", "unauthorized", "not_found", "conflict", "invalid_arguments"];

/** The service answered, and said no. Another route would bypass a refusal, or revive what was deleted. */
export function isAnswer({ type }: Failure): boolean {
  return ANSWERS.includes(type);
}
