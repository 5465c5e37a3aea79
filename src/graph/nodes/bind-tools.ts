import { isDeepStrictEqual } from "node:util";
import type { SkillState, SkillUpdate } from "../state.js";
import { askModel } from "../turn/ask-model.js";
import { routeCommand } from "../turn/command-router.js";
import { noted } from "../turn/note.js";
import { lastOffered } from "../turn/offer.js";
import { readCalls } from "../turn/read-calls.js";
import type { Scope } from "../turn/scope.js";

/** Gets the next calls, or the reply that ends the turn. */
export async function bindTools(state: SkillState, scope: Scope): Promise<SkillUpdate> {
  const { messages, turn, draft } = state;
  // The user's message answered a question, so that round goes on as it stood.
  if (draft) return {};
  const { reply, calls } = await decide(state, scope);
  if (calls.length > 0) return { draft: reply.toDict(), calls };

  if (scope.model && !isDeepStrictEqual(turn.offered, lastOffered(messages))) {
    reply.response_metadata = { ...reply.response_metadata, ...noted({ offered: turn.offered }) };
  }
  return { messages: [reply], calls };
}

async function decide({ messages, turn, calls }: SkillState, scope: Scope) {
  if (!scope.model) return routeCommand(messages, turn, calls, scope);
  const reply = await askModel(scope.model, messages, turn, scope);
  return { reply, calls: readCalls(reply, scope) };
}
