import { randomUUID } from "node:crypto";
import type { AIMessage, AIMessageChunk } from "@langchain/core/messages";
import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import { type Call, finishCall } from "../../tools/call.js";
import { isDeeperThan, isObject, type JsonObject, toJson } from "../../tools/json.js";
import { limitsOf } from "../../tools/run/execution-options.js";
import { failure } from "../../tools/run/outcome.js";
import { withAuthorsKeys } from "../../tools/schema/provider-schema.js";
import type { Scope } from "./scope.js";

const MALFORMED = failure("invalid_json", "The arguments were not a valid JSON object. Send the call again.", true);

export function newCall(tool: string, skill: string, args: JsonObject, id?: string): Call {
  const key = randomUUID();
  return { key, id: id || `call_${key.slice(0, 8)}`, tool, skill, args, stage: "check" };
}

/** The calls in a model's message. One that is malformed or past a limit is already finished, with the reason. */
export function readCalls(reply: AIMessage, scope: Scope): Call[] {
  const limits = limitsOf(scope);
  const wanted = [...(reply.tool_calls ?? []), ...(reply.invalid_tool_calls ?? [])];
  const ids = new Set<string>();
  return wanted.map(({ id, name = "", args }) => {
    const skill = name === FIND_SKILLS || name === READ_RESULT ? undefined : scope.library.registry.fromAlias(name);
    const call = newCall(name, skill?.name ?? name, {}, id && !ids.has(id) ? id : undefined);
    ids.add(call.id);
    // To run only the first few would leave the model's plan half done.
    if (wanted.length > limits.callsPerRound)
      return pastLimit(call, `Send at most ${limits.callsPerRound} calls at once.`);
    // Some servers send an empty string for a call with no arguments.
    const sent = args === "" ? {} : args;
    if (!isObject(sent) || wasCutShort(reply, id)) return finishCall(call, MALFORMED);
    if (isDeeperThan(sent, limits.argumentDepth))
      return pastLimit(call, `Arguments may nest ${limits.argumentDepth} deep.`);
    if (JSON.stringify(sent).length > limits.argumentCharacters)
      return pastLimit(call, `Arguments may hold ${limits.argumentCharacters} characters.`);
    const json = toJson(sent) as JsonObject;
    return { ...call, args: skill ? withAuthorsKeys(json, skill.parameters) : json };
  });
}

function pastLimit(call: Call, rule: string): Call {
  return finishCall(call, failure("limit", `${rule} This call did not run.`));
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
