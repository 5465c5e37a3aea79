import { AIMessage, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import type { Call, Mark } from "../../tools/call.js";
import type { JsonObject } from "../../tools/json.js";
import type { Outcome } from "../../tools/run/outcome.js";
import { noteOf } from "./note.js";

/** A write, or a call that needed a yes, earlier in the user's turn. */
export interface PastCall extends Mark {
  skill: string;
  args: JsonObject;
  /** `planned` is earlier in this round, and has not run yet. */
  status: Outcome["status"] | "planned";
}

export function sinceRequest(messages: readonly BaseMessage[]): BaseMessage[] {
  return messages.slice(messages.findLastIndex(({ type }) => type === "human") + 1);
}

/** It is read from the transcript, which is all that a nested graph keeps. */
export function turnHistory(messages: readonly BaseMessage[]): PastCall[] {
  let calls: AIMessage["tool_calls"];
  return sinceRequest(messages).flatMap((message) => {
    if (AIMessage.isInstance(message)) calls = message.tool_calls;
    const { skill, mark, status = "ok" } = noteOf(message);
    if (!ToolMessage.isInstance(message) || !skill || !mark) return [];
    return { ...mark, skill, status, args: calls?.find(({ id }) => id === message.tool_call_id)?.args ?? {} };
  });
}

export function asPast({ mark, skill, args, outcome }: Call): PastCall[] {
  return mark ? [{ ...mark, skill, args, status: outcome?.status ?? "planned" }] : [];
}
