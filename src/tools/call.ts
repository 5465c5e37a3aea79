import type { CheckProgress } from "./check/question.js";
import type { JsonObject } from "./json.js";
import type { Outcome } from "./run/outcome.js";

/** What a call waits for next. */
export type Stage = "check" | "gateway" | "ask" | "run" | "done";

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
  /** The skill's version when the call was checked. It runs under no other. */
  version?: string;
  /** How long it ran, retries and fallbacks included. Absent if it never ran. */
  durationMs?: number;
  /** Skills that this call adds to the offer. */
  found?: string[];
}

export function finishCall(call: Call, outcome: Outcome): Call {
  return { ...call, stage: "done", questions: undefined, outcome };
}
