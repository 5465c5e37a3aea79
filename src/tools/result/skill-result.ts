import type { MessageContent } from "@langchain/core/messages";
import type { Json } from "../json.js";

/** What a skill returned, as plain JSON. */
export interface SkillResult {
  /** The raw output. It becomes the message's `artifact`. */
  raw: Json;
  /** What the model sees. Without it, that is the raw output, shortened if it is large. */
  summary?: Json;
  /** Images and other content blocks of a LangChain tool, passed to the model as they are. */
  blocks?: Exclude<MessageContent, string>;
  /** Wording that the model may use for its reply. */
  suggestion?: string;
}
