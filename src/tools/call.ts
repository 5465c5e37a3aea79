import type { CheckProgress } from "./check/question.js";
import type { JsonObject } from "./json.js";
import type { Outcome } from "./run/outcome.js";

/** What a call waits for next. */
export type Stage = "check" | "gateway" | "ask" | "run" | "done";

/** What the rest of the turn must know of a write, or of a call that needed a yes. */
export interface Mark {
  /** Equal for calls of one skill with equal arguments. */
  print: string;
  /** The idempotency key. Only a write has one. */
  key?: string;
  /** The number, within the turn, of the confirmation that it asked. */
  asked?: number;
  /** It failed, and certainly changed nothing. */
  noEffect?: boolean;
}

/** One tool call on its way through a round. It is plain JSON, because it is checkpointed. */
export interface Call extends CheckProgress {
  /** Ours, and unique: providers reuse ids such as `call_0`. */
  key: string;
  /** The provider's id. */
  id: string;
  /** The tool's name as the model wrote it. */
  tool: string;
  /** The author's name for the skill that will run. Behind a gateway, that is the child. */
  skill: string;
  /** The gateway that the model called, once a child has been picked. */
  gateway?: string;
  args: JsonObject;
  /** The skill was picked after the model spoke, so its arguments have yet to be read. */
  needsArgs?: boolean;
  stage: Stage;
  outcome?: Outcome;
  /** The skill's version when the call was checked, or empty if it had none. It runs under no other. */
  version?: string;
  mark?: Mark;
  /** What the audit trail already holds of its review. */
  audited?: { yeses: number; isOver: boolean };
  /** How long it ran, retries and fallbacks included. Absent if it never ran. */
  durationMs?: number;
  /** Skills that this call adds to the offer. */
  found?: string[];
}

export function finishCall(call: Call, outcome: Outcome): Call {
  return { ...call, stage: "done", questions: undefined, outcome };
}
