import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { WEAK } from "../../retrievers/choose-offer.js";
import { aliasOf } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import type { Phrases } from "../../tools/check/phrases.js";
import { lastRequest } from "../../tools/conversation.js";
import { presentResult } from "../../tools/result/present-result.js";
import { phrasesOf } from "./phrases-of.js";
import { askWhichSkill } from "./pick-child.js";
import { newCall } from "./read-calls.js";
import type { Scope } from "./scope.js";
import type { Turn } from "./turn.js";

const MOST_CHOICES = 4;

/** Stands in for the model: one call for the best skill, or a question about which, and then the summary as the reply. */
export async function routeCommand(
  messages: readonly BaseMessage[],
  turn: Turn,
  lastRound: readonly Call[],
  scope: Scope,
): Promise<{ reply: AIMessage; calls: Call[] }> {
  const { library, caller } = scope;
  const phrases = phrasesOf(messages, scope);
  if (turn.round > 0)
    return { reply: new AIMessage(lastRound.map((call) => report(call, phrases)).join("\n")), calls: [] };

  const { skills, sure } = await library.select(lastRequest(messages), {
    user: caller.user,
    routing: turn.routing,
    search: true,
  });
  // A person reads these, so the long shots that a model would pass over are left out.
  const floor = Math.max(WEAK, (skills[0]?.score ?? 0) / 2);
  const fitting = skills
    .flatMap(({ name, score }) => (score > floor && library.get(name)) || [])
    .slice(0, MOST_CHOICES);
  const [best] = fitting;
  if (!best) return { reply: new AIMessage(phrases.nothingFits), calls: [] };
  const call = { ...newCall(aliasOf(best.name), best.name, {}), needsArgs: true };
  return { reply: new AIMessage(""), calls: [sure ? call : askWhichSkill(call, fitting, messages, scope)] };
}

function report({ outcome }: Call, phrases: Phrases): string {
  if (!outcome || outcome.status === "cancelled") return phrases.cancelled;
  // The reply is given a notice of its own for these, and "that did not work" could be false.
  if (outcome.status === "unknown") return "";
  if (outcome.status !== "ok") return phrases.failed(outcome.message);
  return outcome.suggestion ?? String(presentResult({ ...outcome, blocks: undefined }).content);
}
