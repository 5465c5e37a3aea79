import type { CallTrace, TurnTrace } from "../../library/trace.js";
import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import type { Label } from "./read-traces.js";

export const STAGES = ["not-retrieved", "not-chosen", "wrong-arguments", "failed-to-run", "wrong-reply"] as const;
export type Stage = (typeof STAGES)[number];

const STAGE_OF_ERROR = new Map<string | undefined, Stage>([
  ["unknown_skill", "not-chosen"],
  ["missing_prerequisite", "not-chosen"],
  ["invalid_arguments", "wrong-arguments"],
  ["invalid_json", "wrong-arguments"],
]);

export interface Placement {
  stage: Stage;
  /** The skill to look at, where there is one. */
  skill?: string;
}

export function skillCalls({ calls }: TurnTrace): CallTrace[] {
  return calls.filter(({ skill }) => skill !== FIND_SKILLS && skill !== READ_RESULT);
}

export function hasFailed({ status }: CallTrace): boolean {
  return status === "error" || status === "unknown";
}

/** The skills that feedback vouches for: those it names, or those that served a turn it calls good. */
export function confirmedSkills(turn: TurnTrace, label: Label | undefined): string[] | undefined {
  if (label?.expected) return label.expected;
  if (label?.verdict !== "good") return undefined;
  const calls = skillCalls(turn);
  const served = calls.filter(({ status }) => status === "ok").map(({ skill }) => skill);
  return served.length > 0 || calls.length === 0 ? [...new Set(served)] : undefined;
}

/** The first stage at which a turn went wrong, or undefined if it went well. */
export function placeTurn(
  turn: TurnTrace,
  label: Label | undefined,
  standInFor: (skill: string) => string,
): Placement | undefined {
  const calls = skillCalls(turn);
  const { expected, verdict } = label ?? {};
  if (expected) {
    const missed = expected.filter((name) => !calls.some(({ skill, gateway }) => skill === name || gateway === name));
    const unseen = missed.find((name) => !turn.offered.includes(standInFor(name)));
    if (unseen) return { stage: "not-retrieved", skill: unseen };
    const skill = expected.length > 0 ? missed[0] : calls[0]?.skill;
    if (skill) return { stage: "not-chosen", skill };
  }
  if (verdict === "good") return undefined;

  // A call that failed and then succeeded is the loop working as it should. So is a wrong name, then a right one.
  const served = calls.filter(({ status }) => status === "ok");
  const isMended = (call: CallTrace) => served.some(({ skill }) => skill === call.skill || !isReal(call));
  const failed = calls.find((call) => hasFailed(call) && !isMended(call));
  if (failed) return { stage: STAGE_OF_ERROR.get(failed.errorType) ?? "failed-to-run", skill: failed.skill };
  if (verdict !== "bad") return undefined;
  if (calls.length > 0 || expected) return { stage: "wrong-reply", skill: calls[0]?.skill };
  return { stage: turn.offered.length > 0 ? "not-chosen" : "not-retrieved" };
}

/** Models invent names, and those are no skills. */
export function isReal({ errorType }: CallTrace): boolean {
  return errorType !== "unknown_skill";
}
