import type { BaseMessage, StoredMessage } from "@langchain/core/messages";
import type { Call, Mark } from "../../tools/call.js";
import type { CheckMemory } from "../../tools/check/question.js";
import type { Json } from "../../tools/json.js";
import type { Outcome } from "../../tools/run/outcome.js";
import { FORMAT } from "./turn.js";

/** A round that waits for the user. */
export interface PausedRound {
  draft: StoredMessage;
  calls: Call[];
}

/**
 * What we remember on a message. A nested graph keeps nothing else between turns, and providers are
 * not sent `response_metadata`.
 */
export interface Note extends CheckMemory {
  /** On a reply: the bound skills, when they changed in that turn. */
  offered?: string[];
  /** On a question that ended a turn. */
  paused?: PausedRound;
  /** On a result: the author's name for the skill. */
  skill?: string;
  status?: Outcome["status"];
  /** On a shortened result: its name for `read_result`. */
  ref?: string;
  /** What `read_result` pages, where that is not the artifact. */
  content?: Json;
  mark?: Mark;
  /** On a failed read: the skill that was offered in its place. */
  rerouted?: string;
}

export function noted(note: Note): { skillgraph: Note & { format: number } } {
  return { skillgraph: { format: FORMAT, ...note } };
}

export function noteOf(message: BaseMessage | undefined): Note {
  return (message?.response_metadata as { skillgraph?: Note } | undefined)?.skillgraph ?? {};
}
