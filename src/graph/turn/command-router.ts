import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import { WEAK } from "../../retrievers/choose-offer.js";
import { aliasOf } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import type { Phrases } from "../../tools/check/phrases.js";
import { unmetRequirements } from "../../tools/check/results.js";
import { lastRequest } from "../../tools/conversation.js";
import { presentResult } from "../../tools/result/present-result.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { noteOf } from "./note.js";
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
  if (turn.round > 0) {
    const next = nextStep(messages, turn, lastRound, scope);
    if (next) return { reply: new AIMessage(""), calls: [callFor(next)] };
    return { reply: new AIMessage(lastRound.map((call) => report(call, phrases)).join("\n")), calls: [] };
  }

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
  const call = callFor(best);
  return { reply: new AIMessage(""), calls: [sure ? call : askWhichSkill(call, fitting, messages, scope)] };
}

function callFor({ name }: SkillSpec): Call {
  return { ...newCall(aliasOf(name), name, {}), needsArgs: true };
}

/** After a command was refused for a prerequisite: each one that is a read, and then the command again. */
function nextStep(messages: readonly BaseMessage[], turn: Turn, [last]: readonly Call[], { library }: Scope) {
  const tried = messages
    .flatMap((message) => (message.type === "tool" && noteOf(message).skill) || [])
    .slice(-turn.round);
  const command = library.get(tried[0] ?? "");
  if (!command || !last?.outcome) return undefined;
  const wasRefused = turn.round === 1 && "type" in last.outcome && last.outcome.type === "missing_prerequisite";
  if (!wasRefused && (last.outcome.status !== "ok" || last.skill === command.name)) return undefined;

  const chain = new Set([command]);
  for (const skill of chain) {
    const [name] = unmetRequirements(skill, messages);
    if (name === undefined) return skill;
    const needed = library.get(name);
    // A write that the user did not ask for is theirs to request.
    if (needed?.effect === "read" && !tried.includes(name)) chain.add(needed);
  }
  return undefined;
}

function report({ outcome }: Call, phrases: Phrases): string {
  if (!outcome || outcome.status === "cancelled") return phrases.cancelled;
  // The reply is given a notice of its own for these, and "that did not work" could be false.
  if (outcome.status === "unknown") return "";
  if (outcome.status !== "ok") return phrases.failed(outcome.message);
  return outcome.suggestion ?? String(presentResult({ ...outcome, blocks: undefined }).content);
}
