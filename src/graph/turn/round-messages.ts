import {
  AIMessage,
  type AIMessageFields,
  type BaseMessage,
  type StoredMessage,
  ToolMessage,
} from "@langchain/core/messages";
import { aliasOf, FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import { presentResult } from "../../tools/result/present-result.js";
import type { Outcome } from "../../tools/run/outcome.js";
import { noted } from "./note.js";

const UNFINISHED: Outcome = {
  status: "unknown",
  type: "interrupted",
  retryable: false,
  message: "The run stopped before this call reported. It may or may not have happened.",
};

/** A finished round as it enters the transcript: the calls as they really ran, then one result for each. */
export function roundMessages(draft: StoredMessage, calls: readonly Call[]): BaseMessage[] {
  const { tool_call_chunks: _chunks, ...fields } = draft.data as AIMessageFields & { tool_call_chunks?: unknown };
  // Some clients send this raw copy in place of the parsed calls.
  const { tool_calls: _raw, ...additional_kwargs } = fields.additional_kwargs ?? {};
  const tool_calls = calls.map((call) => ({
    type: "tool_call" as const,
    id: call.id,
    name: toolNameOf(call),
    args: call.args,
  }));
  return [
    new AIMessage({ ...fields, additional_kwargs, tool_calls, invalid_tool_calls: [] }),
    ...calls.map(resultMessage),
  ];
}

/** Always a name that providers accept, even where the model made one up. */
function toolNameOf({ tool, gateway, skill }: Call): string {
  return tool === FIND_SKILLS || tool === READ_RESULT ? tool : aliasOf(gateway ?? skill);
}

export function resultMessage(call: Call): ToolMessage {
  const { outcome = UNFINISHED, skill } = call;
  const common = { tool_call_id: call.id, name: toolNameOf(call) };
  if (outcome.status !== "ok") {
    return new ToolMessage({
      ...common,
      status: "error",
      content: JSON.stringify(outcome),
      response_metadata: noted({ skill, status: outcome.status }),
    });
  }
  const ref = call.key.slice(0, 8);
  const { content, shortened } = presentResult(outcome, ref);
  return new ToolMessage({
    ...common,
    status: "success",
    content,
    artifact: outcome.raw,
    response_metadata: noted({ skill, ...(shortened && { ref }) }),
  });
}
