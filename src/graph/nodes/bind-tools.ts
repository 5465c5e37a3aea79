import { isDeepStrictEqual } from "node:util";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import type { Call } from "../../tools/call.js";
import type { SkillState, SkillUpdate } from "../state.js";
import { askModel } from "../turn/ask-model.js";
import { routeCommand } from "../turn/command-router.js";
import { noted } from "../turn/note.js";
import { lastOffered } from "../turn/offer.js";
import { readCalls } from "../turn/read-calls.js";
import type { Scope } from "../turn/scope.js";
import { lateResults, tellOfUnknowns } from "../turn/unknown-outcomes.js";

/** Gets the next calls, or the reply that ends the turn. */
export async function bindTools(given: SkillState, scope: Scope): Promise<SkillUpdate> {
  // The user's message answered a question, so that round goes on as it stood.
  if (given.draft) return {};
  const late = await lateResults(given.messages, scope);
  const state = { ...given, messages: given.messages.map((old) => late.find(({ id }) => id === old.id) ?? old) };
  const { reply, calls } = await decide(state, scope);
  const update = acceptReply(state, reply, calls, scope);
  return late.length > 0 ? { ...update, messages: [...late, ...((update.messages ?? []) as BaseMessage[])] } : update;
}

/** Opens a round with the model's calls or, if it made none, ends the turn with its reply. */
export function acceptReply(
  { messages, turn }: SkillState,
  reply: AIMessage,
  calls: Call[],
  scope: Scope,
): SkillUpdate {
  if (calls.length > 0) return { draft: draftOf(reply), calls };
  tellOfUnknowns(reply, messages, scope);
  if (!scope.isCommandRouter && !isDeepStrictEqual(turn.offered, lastOffered(messages))) {
    reply.response_metadata = { ...reply.response_metadata, ...noted({ offered: turn.offered }) };
  }
  return { messages: [reply], calls };
}

/** The calls are kept apart, checked against the limits, so the draft need not hold them too. */
function draftOf(reply: AIMessage): SkillState["draft"] {
  const { type, data } = reply.toDict();
  const {
    tool_calls: _calls,
    invalid_tool_calls: _invalid,
    tool_call_chunks: _chunks,
    ...rest
  } = data as typeof data & Record<string, unknown>;
  return { type, data: rest };
}

async function decide({ messages, turn, calls }: SkillState, scope: Scope) {
  if (!scope.model) return routeCommand(messages, turn, calls, scope);
  const reply = await askModel(scope.model, messages, turn, scope);
  return { reply, calls: readCalls(reply, scope) };
}
