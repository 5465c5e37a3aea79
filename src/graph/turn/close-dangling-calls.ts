import { AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { Failure } from "../../tools/run/outcome.js";

const NO_RESULT: Failure = {
  status: "unknown",
  type: "interrupted",
  retryable: false,
  message: "No result was recorded.",
};

/** Providers refuse a call with no result straight after it, and a result with no call. Other agents leave both. */
export function closeDanglingCalls(
  messages: readonly BaseMessage[],
  resultOf?: (call: ToolCall) => BaseMessage | undefined,
): BaseMessage[] {
  return messages.flatMap((message, at) => {
    if (ToolMessage.isInstance(message)) return [];
    if (!AIMessage.isInstance(message) || !message.tool_calls?.length) return [message];
    const results = new Map<string, BaseMessage>();
    for (let next = at + 1; next < messages.length && messages[next]?.type !== "ai"; next++) {
      const result = messages[next];
      if (ToolMessage.isInstance(result)) results.set(result.tool_call_id, result);
    }
    const close = (call: ToolCall) =>
      new ToolMessage({
        tool_call_id: call.id ?? "",
        name: call.name,
        status: "error",
        content: JSON.stringify(NO_RESULT),
      });
    return [
      message,
      ...message.tool_calls.map((call) => results.get(call.id ?? "") ?? resultOf?.(call) ?? close(call)),
    ];
  });
}
