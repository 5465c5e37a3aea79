import type { MessageContent } from "@langchain/core/messages";
import { READ_RESULT } from "../alias.js";
import { asText, shorten } from "./shorten.js";
import type { SkillResult } from "./skill-result.js";

/** What the model reads for a result. `ref` names it for `read_result`, where that tool is to be had. */
export function presentResult(result: SkillResult, ref?: string): { content: MessageContent; shortened: boolean } {
  if (result.blocks) return { content: result.blocks, shortened: false };
  const { text, shortened } =
    result.summary === undefined ? shorten(result.raw) : { text: asText(result.summary), shortened: false };
  // Some providers refuse an empty result.
  const lines = [text === "" || text === "null" ? "(no output)" : text];
  if (shortened && ref) lines.push(`Shortened. For the rest, call ${READ_RESULT} with ref "${ref}".`);
  if (result.suggestion) lines.push(`Suggested wording: ${result.suggestion}`);
  return { content: lines.join("\n"), shortened };
}
