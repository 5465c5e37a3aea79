import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { FIND_SKILLS } from "../../tools/alias.js";
import { textOf } from "../../tools/conversation.js";
import type { Scope } from "./scope.js";
import { sinceRequest } from "./turn-history.js";

/** A reply that opens with a call's JSON, bare or in a code fence or a tag. */
const WRITTEN_CALL = /^(?:```(?:json)?|<\w+>)?\s*\{\s*"name":\s*"([\w-]+)".*/s;

/**
 * Small models sometimes write a call as their reply. It becomes a malformed call, which goes back to the model and
 * never runs, since the user may have asked to see that JSON. For the same reason a second one in a turn stands.
 */
export function catchWrittenCall(reply: AIMessage, messages: readonly BaseMessage[], { library }: Scope): void {
  if (reply.tool_calls?.length || reply.invalid_tool_calls?.length) return;
  const [text, name = ""] = WRITTEN_CALL.exec(textOf(reply).trim()) ?? [];
  const wasSentBack = (message: BaseMessage) => textOf(message).includes('"type":"invalid_json"');
  const isTool = name === FIND_SKILLS || library.registry.fromAlias(name) !== undefined;
  if (!isTool || sinceRequest(messages).some(wasSentBack)) return;
  reply.content = "";
  reply.invalid_tool_calls = [{ type: "invalid_tool_call", name, args: text }];
}
