import type { Candidate, Routing } from "../retrievers/selection.js";
import type { Json, JsonObject } from "../tools/json.js";

export const TRACE_FORMAT = 1;

export interface CallTrace {
  /** The skill that the call came to. Behind a gateway, that is the child. */
  skill: string;
  gateway?: string;
  version?: string;
  /** What the model said beside the call. */
  reason?: string;
  /** The arguments as they ran, or as they stood when the call stopped. */
  args: JsonObject;
  /** Arguments that checking changed, apart from those the user was asked for. */
  repairs: { param: string; from: Json; to?: Json }[];
  questions: { kind: string; param?: string; prompt: string }[];
  /** `waiting` means that the turn ended before the call did. */
  status: "ok" | "error" | "cancelled" | "unknown" | "waiting";
  /** The failure's type, such as `invalid_arguments`, `unknown_skill` or `timeout`. */
  errorType?: string;
  summary?: string;
  /** Time spent running the skill. Absent if it never ran. */
  durationMs?: number;
}

/** One user request, from its arrival to the reply. */
export interface TurnTrace extends Routing {
  format: typeof TRACE_FORMAT;
  type: "turn";
  requestId: string;
  threadId?: string;
  userId?: string;
  /** An ISO 8601 instant. */
  startedAt: string;
  input: string;
  /** The ranking, best first, whatever was offered. */
  candidates: Candidate[];
  /** The skills that were bound at the start of the turn. */
  offered: string[];
  /** Set when the embedder failed and keywords alone ranked the skills. */
  degraded?: boolean;
  calls: CallTrace[];
  /** The request nearly repeats the user's last one, so the last reply probably did not serve. */
  askedAgain: boolean;
  /** `asked`: it ended on a question. `abandoned`: the next request came before it ended. */
  outcome: "replied" | "asked" | "abandoned";
  /** Time at work. Waiting for the user is not counted. */
  timings: { routingMs: number; modelMs: number; checkMs: number; executeMs: number; totalMs: number };
  tokens: { input: number; output: number };
}

export interface Feedback {
  /** From `requestIdOf(result)`, or from a trace. */
  requestId: string;
  /** Whether the turn served the user. */
  verdict?: "good" | "bad";
  /** The skills that should have been called. `[]` means that none fits. */
  expected?: string[];
}

export interface FeedbackTrace extends Feedback {
  format: typeof TRACE_FORMAT;
  type: "feedback";
  at: string;
}

/** One line of a trace file. Feedback follows its turn, perhaps much later. */
export type TraceRecord = TurnTrace | FeedbackTrace;
