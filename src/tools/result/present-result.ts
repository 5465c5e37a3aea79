import type { MessageContent } from "@langchain/core/messages";
import { READ_RESULT } from "../alias.js";
import { asData } from "./as-data.js";
import { asText, shorten } from "./shorten.js";
import type { Degraded, SkillResult } from "./skill-result.js";

/** An author's summary is shown whole, unless it would crowd out the conversation. */
export const LONGEST_SUMMARY = 100_000;

/** What the model reads for a result. `ref` names it for `read_result`, where that tool is to be had. */
export function presentResult(result: SkillResult, ref?: string): { content: MessageContent; shortened: boolean } {
  const warning = result.degraded ? [describeDegraded(result.degraded)] : [];
  if (result.blocks) {
    const blocks = [...warning.map((text) => ({ type: "text", text })), ...result.blocks.map(blockAsData)];
    return { content: blocks, shortened: false };
  }
  const { text, shortened } = visibleText(result);
  // Some providers refuse an empty result.
  const lines = [...warning, text === "" || text === "null" ? "(no output)" : asData(text)];
  if (shortened && ref) lines.push(`Shortened. For the rest, call ${READ_RESULT} with ref "${ref}".`);
  if (result.suggestion) lines.push(`Suggested wording: ${asData(result.suggestion)}`);
  return { content: lines.join("\n"), shortened };
}

export function visibleText({ summary, content, raw, shortened }: SkillResult): { text: string; shortened: boolean } {
  if (summary === undefined) return shorten(content ?? raw);
  // A cut summary is a little over the limit, by the words that say so.
  return shortened ? { text: asText(summary), shortened } : shorten(summary, LONGEST_SUMMARY);
}

function blockAsData<Block extends Record<string, unknown>>(block: Block): Block {
  return typeof block.text === "string" ? { ...block, text: asData(block.text) } : block;
}

const UNITS = { day: 86_400_000, hour: 3_600_000, minute: 60_000 };

function describeDegraded({ source, reason, asOf, ageMs = 0 }: Degraded): string {
  const [unit, unitMs] = Object.entries(UNITS).find(([, ms]) => ageMs >= 2 * ms) ?? ["second", 1000];
  const age = asOf ? `, as of ${asOf} (${Math.round(ageMs / unitMs)} ${unit}s old)` : "";
  return `Degraded: the usual source failed (${reason}). This comes from the fallback "${source}"${age}.`;
}
