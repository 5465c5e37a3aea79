import type { SkillResult } from "../result/skill-result.js";

/** The short, structured form in which a model sees that a call did not succeed. */
export interface Failure {
  /** `unknown` means that a write may or may not have happened. */
  status: "error" | "cancelled" | "unknown";
  type: string;
  retryable: boolean;
  message: string;
}

export type Outcome = ({ status: "ok" } & SkillResult) | Failure;

export function failure(type: string, message: string, retryable = false): Failure {
  return { status: "error", type, retryable, message };
}

export function cancelled(message: string): Failure {
  return { status: "cancelled", type: "cancelled", retryable: false, message };
}
