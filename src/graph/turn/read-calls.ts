import { randomUUID } from "node:crypto";
import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import { type Call, finishCall } from "../../tools/call.js";
import { isObject, type JsonObject, toJson } from "../../tools/json.js";
import { failure } from "../../tools/run/outcome.js";
import type { Scope } from "./scope.js";

const MALFORMED = failure("invalid_json", "The arguments were not a valid JSON object. Send the call again.", true);

export function newCall(tool: string, skill: string, args: JsonObject, id?: string): Call {
  const key = randomUUID();
  return { key, id: id || `call_${key.slice(0, 8)}`, tool, skill, args, stage: "check" };
}

/** The calls in a model's message. One whose JSON is broken is already finished, with a request to mend it. */
export function readCalls(reply: AIMessage, { library }: Scope): Call[] {
  const ids = new Set<string>();
  return [...(reply.tool_calls ?? []), ...(reply.invalid_tool_calls ?? [])].map(({ id, name = "", args }) => {
    const isBuiltIn = name === FIND_SKILLS || name === READ_RESULT;
    const skill = isBuiltIn ? name : (library.registry.fromAlias(name)?.name ?? name);
    // Some servers send an empty string for a call with no arguments.
    const sent = args === "" ? {} : args;
    const isSound = isObject(sent) && !wasCutShort(reply, id);
    const call = newCall(name, skill, isSound ? (toJson(sent) as JsonObject) : {}, id && !ids.has(id) ? id : undefined);
    ids.add(call.id);
    return isSound ? call : finishCall(call, MALFORMED);
  });
}

/** When a reply streams, LangChain completes unfinished JSON, and `{"amount": 12` may have meant 1200. */
function wasCutShort(reply: AIMessage, id: string | undefined): boolean {
  const text = (reply as Partial<AIMessageChunk>).tool_call_chunks
    ?.filter((chunk) => id !== undefined && chunk.id === id)
    .map((chunk) => chunk.args ?? "");
  try {
    for (const json of text ?? []) JSON.parse(json.trim() || "{}");
    return false;
  } catch {
    return true;
  }
}
