import type { MessageContent } from "@langchain/core/messages";
import type { Json, JsonObject } from "../json.js";

/** What a skill returned, as plain JSON. */
export interface SkillResult {
  /** The raw output. It becomes the message's `artifact`. */
  raw: Json;
  /** What the model sees. Without it, that is the raw output, shortened if it is large. */
  summary?: Json;
  /** What the model sees in place of the raw output. Like that, it is shortened if large, and can be paged. */
  content?: Json;
  /** The summary is only a shortened raw output. */
  shortened?: boolean;
  /** Images and other content blocks of a LangChain tool, passed to the model as they are. */
  blocks?: Exclude<MessageContent, string>;
  /** Wording that the model may use for its reply. */
  suggestion?: string;
  degraded?: Degraded;
  command?: ToolCommand;
}

/** A result that came from a fallback. */
export interface Degraded {
  source: string;
  /** The type of the skill's own failure. */
  reason: string;
  /** ISO 8601. */
  asOf?: string;
  ageMs?: number;
}

/** The LangGraph `Command` that someone else's tool returned. */
export interface ToolCommand {
  update?: JsonObject;
  /** `{ role, content }` messages that follow the round's results. */
  messages?: Json[];
  goto?: string[];
  toParent?: boolean;
}
