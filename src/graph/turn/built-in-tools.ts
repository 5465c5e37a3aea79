import type { BaseMessage, ToolMessage } from "@langchain/core/messages";
import { aliasOf, FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import { type Call, finishCall } from "../../tools/call.js";
import { readPage } from "../../tools/result/read-page.js";
import { fetchOutput } from "../../tools/result/stored-output.js";
import { failure } from "../../tools/run/outcome.js";
import { threadOf } from "../../tools/run/thread-records.js";
import { noteOf } from "./note.js";
import type { Scope } from "./scope.js";
import { toolDefinition } from "./tool-definitions.js";

const SEARCHES_PER_TURN = 3;
const FOUND_PER_SEARCH = 5;

export const findSkillsTool = toolDefinition(FIND_SKILLS, "Finds more tools when none of these fits.", {
  type: "object",
  properties: {
    query: { type: "string", description: "The action you need, in general words with no names or values." },
  },
  required: ["query"],
});

export const readResultTool = toolDefinition(READ_RESULT, "Reads more of a shortened result.", {
  type: "object",
  properties: {
    ref: { type: "string" },
    path: { type: "string", description: "A part of it, such as rows.3.body" },
    offset: { type: "integer", description: "The first item or character to read." },
  },
  required: ["ref"],
});

export async function findSkills(call: Call, searchesSoFar: number, { library, caller, config }: Scope): Promise<Call> {
  const { query } = call.args;
  if (searchesSoFar >= SEARCHES_PER_TURN)
    return finishCall(call, failure("limit", "No searches are left. Use the tools you have, or reply."));
  if (typeof query !== "string") return finishCall(call, failure("invalid_arguments", "query: Give some text.", true));
  const { skills } = await library.select(query, { user: caller.user, search: true, config });
  const found = skills.slice(0, FOUND_PER_SEARCH).map(({ name }) => name);
  const lead =
    found.length > 0
      ? `If one of these fits, call it now: ${found.map(aliasOf).join(", ")}. If none does, tell`
      : "No tool fits. Tell";
  // Told only that nothing was found, a small model makes up what the tool would have said.
  const summary = `${lead} the user that you cannot do this, and do not make up a result.`;
  return { ...finishCall(call, { status: "ok", raw: found, summary }), found };
}

export async function readOutput(call: Call, messages: readonly BaseMessage[], { config }: Scope): Promise<Call> {
  const { ref, path, offset } = call.args;
  const result = messages.findLast((message) => ref !== undefined && noteOf(message).ref === ref);
  const kept = noteOf(result).content ?? (result as ToolMessage | undefined)?.artifact;
  const thread = threadOf(config);
  const whole = thread ? await fetchOutput(kept, thread.checkpointer, thread.id).catch(() => undefined) : kept;
  if (whole === undefined) return finishCall(call, failure("not_found", "There is no such ref.", true));
  const page = readPage(whole, String(path ?? ""), Math.max(0, Math.trunc(Number(offset)) || 0));
  if (page === undefined) return finishCall(call, failure("not_found", "There is no such path.", true));
  return finishCall(call, { status: "ok", raw: null, summary: page });
}
