import { type AIMessage, type BaseMessage, type ToolCall, ToolMessage } from "@langchain/core/messages";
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
  const closed: BaseMessage[] = [];
  for (const [at, message] of messages.entries()) {
    if (message.type !== "tool") closed.push(message);
    for (const call of (message as AIMessage).tool_calls ?? []) {
      closed.push(resultAfter(messages, at, call) ?? resultOf?.(call) ?? noResult(call));
    }
  }
  return closed;
}

function resultAfter(messages: readonly BaseMessage[], at: number, { id }: ToolCall): BaseMessage | undefined {
  for (let next = at + 1; next < messages.length && messages[next]?.type !== "ai"; next++) {
    const message = messages[next];
    if (message?.type === "tool" && (message as ToolMessage).tool_call_id === id) return message;
  }
  return undefined;
}

function noResult({ id = "", name }: ToolCall): ToolMessage {
  return new ToolMessage({ tool_call_id: id, name, status: "error", content: JSON.stringify(NO_RESULT) });
}
