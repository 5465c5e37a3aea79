import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { askModel } from "../../graph/turn/ask-model.js";
import { findSkills } from "../../graph/turn/built-in-tools.js";
import { fillArgs } from "../../graph/turn/fill-args.js";
import { pickChild } from "../../graph/turn/pick-child.js";
import { readCalls } from "../../graph/turn/read-calls.js";
import { type Scope, scopeOf, type TurnOptions } from "../../graph/turn/scope.js";
import { FORMAT, type Turn } from "../../graph/turn/turn.js";
import { FIND_SKILLS } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import { toMessages } from "../../tools/conversation.js";
import { type Case, conversationOf } from "../cases/case.js";
import type { Choice } from "./eval-report.js";

const MOST_ROUNDS = 4;

export type PromptOptions = Pick<TurnOptions, "library" | "systemPrompt" | "listSkills">;
export type Reply = Pick<Choice, "calls" | "tokens">;

/**
 * Plays a turn with the graph's own prompt and tools, as far as the first calls of skills. Searches and gateways are
 * followed; nothing here can run a skill.
 */
export async function askForChoice(
  model: BaseChatModel,
  testCase: Case,
  offered: string[],
  options: PromptOptions,
): Promise<Reply> {
  const tokens = { input: 0, output: 0 };
  const scope: Scope = {
    // In UTC, a case's "today" is the same on every machine.
    ...scopeOf({ ...options, model }, { context: { user: testCase.user, timeZone: "UTC" } }),
    now: nowOf(testCase),
    countTokens({ usage_metadata: usage }) {
      tokens.input += usage?.input_tokens ?? 0;
      tokens.output += usage?.output_tokens ?? 0;
    },
  };
  const messages = toMessages(conversationOf(testCase));
  const routing = { domains: [], decidedBy: "none" as const };
  const turn: Turn = { format: FORMAT, id: "eval", round: 0, searches: 0, routing, offered };

  for (; turn.round < MOST_ROUNDS; turn.round++) {
    const calls = readCalls(await askModel(model, messages, turn, scope), scope);
    const chosen = calls.filter(({ skill }) => skill !== FIND_SKILLS);
    if (chosen.length > 0 || calls.length === 0) {
      const followed = [];
      for (const call of chosen) followed.push(await followGateways(call));
      return { calls: followed.map(({ skill, args }) => ({ skill, args })), tokens };
    }
    messages.push(
      new AIMessage({ content: "", tool_calls: calls.map(({ id, tool, args }) => ({ id, name: tool, args })) }),
    );
    for (const call of calls) {
      const { found = [], outcome } = await findSkills(call, turn.searches++, scope);
      const content = String(outcome?.status === "ok" ? outcome.summary : outcome?.message);
      messages.push(new ToolMessage({ tool_call_id: call.id, content }));
      const inCatalog = found.filter((name) => testCase.offered?.includes(name) ?? true);
      turn.offered = await options.library.extendOffer(turn.offered ?? [], inCatalog, { user: testCase.user });
    }
  }
  return { calls: [], tokens };

  async function followGateways(call: Call): Promise<Call> {
    const skill = options.library.get(call.skill);
    if (!skill || call.stage !== "check") return call;
    if (skill.gateway) return followGateways(await pickChild(call, messages, scope));
    return call.needsArgs ? fillArgs(call, skill, messages, scope) : call;
  }
}

/** The clock time as the case wrote it, whatever offset follows. */
function nowOf({ now }: Case): Date | undefined {
  if (!now) return undefined;
  return new Date(now.includes("T") ? now.replace(/(Z|[+-]\d\d:\d\d)?$/, "Z") : `${now}T12:00:00Z`);
}
