import { AIMessage, type AIMessageFields, type ToolCall } from "@langchain/core/messages";
import { isObject } from "../../tools/json.js";

/** Content blocks that repeat a call. Clients write them again from `tool_calls` when they are absent. */
const CALL_BLOCKS = new Set([
  "tool_use",
  "tool_call",
  "tool_call_chunk",
  "invalid_tool_call",
  "input_json_delta",
  "functionCall",
]);

/**
 * The model's message with other calls in place of its own. Provider clients keep raw copies of a call and send those
 * in preference, so each copy is dropped or updated. Reasoning and its signatures stay.
 */
export function withCalls(message: AIMessageFields, calls: readonly ToolCall[]): AIMessage {
  const { id, name, content = "", usage_metadata } = message;
  const { tool_calls: _raw, ...additional_kwargs } = message.additional_kwargs ?? {};
  const response_metadata: Record<string, unknown> = { ...message.response_metadata };
  if (Array.isArray(response_metadata.output))
    response_metadata.output = withResponseItems(response_metadata.output, calls);
  return new AIMessage({
    id,
    name,
    usage_metadata,
    additional_kwargs,
    response_metadata,
    content: typeof content === "string" ? content : content.filter((block) => !CALL_BLOCKS.has(block.type)),
    tool_calls: calls.map((call) => ({ ...call, type: "tool_call" })),
    invalid_tool_calls: [],
  });
}

/** OpenAI's Responses API is sent its own output items back. */
function withResponseItems(items: unknown[], calls: readonly ToolCall[]): unknown[] {
  const isCall = (item: unknown): item is Record<string, unknown> => isObject(item) && item.type === "function_call";
  const written = calls.map(({ id, name, args }) => ({
    ...items.filter(isCall).find((item) => item.call_id === id),
    type: "function_call",
    call_id: id,
    name,
    arguments: JSON.stringify(args),
  }));
  return [...items.filter((item) => !isCall(item)), ...written];
}
