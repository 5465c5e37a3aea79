import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { ledgerOf } from "./ledger-of.js";
import { noteOf } from "./note.js";
import { phrasesOf } from "./phrases-of.js";
import { outcomeMessage } from "./round-messages.js";
import type { Scope } from "./scope.js";

/** How far back a result is still looked for. */
const RECENT_MESSAGES = 50;

function isUnknown(message: BaseMessage): message is ToolMessage {
  return ToolMessage.isInstance(message) && noteOf(message).status === "unknown";
}

/** Replacements, under the same ids, for the unknown results that the ledger has since learned. */
export async function lateResults(messages: readonly BaseMessage[], scope: Scope): Promise<ToolMessage[]> {
  const found = messages
    .slice(-RECENT_MESSAGES)
    .filter(isUnknown)
    .map(async (message) => {
      const { status: _unknown, ...note } = noteOf(message);
      const { mark } = note;
      const { id, name, tool_call_id } = message;
      if (!id || !mark?.key) return [];
      const entry = await ledgerOf(scope).read(mark.key);
      if (entry?.state !== "finished" || entry.outcome.status === "unknown") return [];
      return [outcomeMessage(entry.outcome, { id, name, tool_call_id }, note, mark.key.slice(0, 8))];
    });
  return (await Promise.all(found)).flat();
}

/** Ends a reply with each unknown outcome since the last reply. A model may gloss over one, so we say it ourselves. */
export function tellOfUnknowns(reply: AIMessage, messages: readonly BaseMessage[], scope: Scope): void {
  const lastReply = messages.findLastIndex(
    (message) => AIMessage.isInstance(message) && !message.tool_calls?.length && !noteOf(message).paused,
  );
  const unknown = messages.slice(lastReply + 1).filter(isUnknown);
  if (unknown.length === 0) return;
  const skills = new Set(unknown.map((message) => noteOf(message).skill ?? ""));
  const text = [...skills].map((skill) => phrasesOf(messages, scope).outcomeUnknown(skill)).join("\n");
  const { content } = reply;
  reply.content =
    typeof content === "string" ? `${content}\n\n${text}`.trim() : [...content, { type: "text", text: `\n\n${text}` }];
}
