import { type AIMessageFields, type BaseMessage, type StoredMessage, ToolMessage } from "@langchain/core/messages";
import { aliasOf, FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import { toJson } from "../../tools/json.js";
import { asData } from "../../tools/result/as-data.js";
import { presentResult } from "../../tools/result/present-result.js";
import { CUT_OFF, failure, type Outcome } from "../../tools/run/outcome.js";
import { type Note, noted } from "./note.js";
import { withCalls } from "./with-calls.js";

const NEVER_RAN = failure("interrupted", "The run stopped before this call finished. It changed nothing.", true);

/** A round as it enters the transcript: the calls as they really ran, then one result for each. */
export function roundMessages(draft: StoredMessage, calls: readonly Call[]): BaseMessage[] {
  const toolCalls = calls.map((call) => ({ id: call.id, name: toolNameOf(call), args: call.args }));
  // In a round that was cut off, only the first unfinished write can have been sent.
  const inFlight = calls.find(({ stage, mark }) => stage === "run" && mark?.key);
  const results = calls.map((call) => (call.outcome || call === inFlight ? call : { ...call, outcome: NEVER_RAN }));
  return [withCalls(draft.data as AIMessageFields, toolCalls), ...results.map(resultMessage)];
}

/** Always a name that providers accept, even where the model made one up. */
function toolNameOf({ tool, gateway, skill }: Call): string {
  return tool === FIND_SKILLS || tool === READ_RESULT ? tool : aliasOf(gateway ?? skill);
}

export function resultMessage(call: Call): ToolMessage {
  const { outcome = CUT_OFF, skill, mark, answers, resolved } = call;
  const rerouted = outcome.status === "error" ? outcome.tryInstead : undefined;
  const fields = { tool_call_id: call.id, name: toolNameOf(call) };
  // As JSON, it sheds its undefined fields, which a checkpointer would spell out in every later checkpoint.
  const note = toJson({ skill, mark, answers, resolved, rerouted }) as Note;
  return outcomeMessage(outcome, fields, note, call.key.slice(0, 8));
}

export function outcomeMessage(
  outcome: Outcome,
  fields: Pick<ToolMessage, "tool_call_id" | "name" | "id">,
  note: Note,
  ref: string,
): ToolMessage {
  if (outcome.status !== "ok") {
    const { noEffect, ...shown } = outcome;
    return new ToolMessage({
      ...fields,
      status: "error",
      content: JSON.stringify({ ...shown, message: asData(shown.message) }),
      response_metadata: noted({
        ...note,
        status: outcome.status,
        ...(note.mark && noEffect && { mark: { ...note.mark, noEffect } }),
      }),
    });
  }
  const { content, shortened } = presentResult(outcome, ref);
  const paged = outcome.content === undefined ? { ref } : { ref, content: outcome.content };
  return new ToolMessage({
    ...fields,
    status: "success",
    content,
    artifact: outcome.raw,
    response_metadata: noted({ ...note, ...(shortened && paged) }),
  });
}
