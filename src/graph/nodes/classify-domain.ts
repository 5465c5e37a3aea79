import { randomUUID } from "node:crypto";
import { type BaseMessage, RemoveMessage } from "@langchain/core/messages";
import { REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import type { SkillState, SkillUpdate } from "../state.js";
import { searched } from "../turn/offer.js";
import { continueRound, openQuestions, questionMessage } from "../turn/paused-round.js";
import { roundMessages } from "../turn/round-messages.js";
import type { Scope } from "../turn/scope.js";
import { FORMAT, type Turn } from "../turn/turn.js";

/** Opens the turn, and names the domains of its request. */
export async function classifyDomain(state: SkillState, scope: Scope): Promise<SkillUpdate> {
  const mended = withAbandonedRound(state);
  const messages = mended ?? state.messages;
  const rewrite = mended && { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...mended] };

  const routing = await scope.library.classify(searched(messages, scope), {
    user: scope.caller.user,
    model: scope.model,
    config: scope.config,
  });
  scope.emit({ event: "domain", ...routing });
  const turn: Turn = { format: FORMAT, id: randomUUID(), round: 0, searches: 0, routing };
  return { ...rewrite, turn, draft: null, calls: [], ...(await continueRound(messages, scope)) };
}

/** A new message can arrive while a round waits or after it was cut off. That round goes into the transcript before it. */
function withAbandonedRound({ messages, draft, calls }: SkillState): BaseMessage[] | undefined {
  if (!draft) return undefined;
  const record = openQuestions(calls).length > 0 ? [questionMessage({ draft, calls })] : roundMessages(draft, calls);
  const newest = messages.findLastIndex(({ type }) => type === "human");
  return messages.toSpliced(newest === -1 ? messages.length : newest, 0, ...record);
}
