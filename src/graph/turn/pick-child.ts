import type { BaseMessage } from "@langchain/core/messages";
import { successorOf } from "../../library/audience.js";
import { type Call, finishCall } from "../../tools/call.js";
import { classifyError } from "../../tools/run/classify-error.js";
import { failure } from "../../tools/run/outcome.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { askQuietly } from "./ask-model.js";
import { requestOf } from "./fill-args.js";
import { phrasesOf } from "./phrases-of.js";
import { buildPrompt, instructions } from "./prompt.js";
import { readCalls } from "./read-calls.js";
import { waitForUser } from "./review-calls.js";
import type { Scope } from "./scope.js";
import { definitionOf } from "./tool-definitions.js";

/** Picks a gateway's child: by the author's rule, else retrieval, else the model, else the user. */
export async function pickChild(given: Call, messages: readonly BaseMessage[], scope: Scope): Promise<Call> {
  const { library, caller, model, emit } = scope;
  const gateway = library.get(given.skill)?.gateway;
  const call = { ...given, gateway: given.gateway ?? given.skill };
  const request = requestOf(call, messages);
  const among = gateway?.children.map(({ name }) => name) ?? [];
  const picked = (skill: string, decidedBy: "rule" | "retrieval" | "model"): Call => {
    emit({ event: "gateway", gateway: given.skill, skill, decidedBy });
    return { ...call, skill, stage: "check", needsArgs: true };
  };

  try {
    const ruled = await gateway?.route?.(request, caller);
    if (ruled && among.includes(ruled)) return picked(successorOf(ruled, library.registry)?.name ?? ruled, "rule");
    if (ruled)
      return finishCall(call, failure("failed", "The gateway's route named a skill that is not one of its own."));
  } catch (error) {
    return finishCall(call, classifyError(error));
  }

  const { skills, ranking, sure } = await library.select(request, {
    user: caller.user,
    among,
    search: true,
    config: scope.config,
  });
  // A canary is among `skills` only on a clear match.
  const children = [...new Set([...skills, ...ranking].map(({ name }) => name))]
    .flatMap((name) => library.get(name) ?? [])
    .filter(({ name, status }) => status !== "canary" || name === skills[0]?.name);
  const [best] = children;
  if (!best) return finishCall(call, failure("forbidden", "Nothing here is available to this user."));
  if (sure || children.length === 1) return picked(best.name, "retrieval");

  if (model) {
    const task = `${instructions(children, scope)}\nCall the one tool that serves this request, or none if that is unclear: ${JSON.stringify(request)}`;
    const reply = await askQuietly(model, children.map(definitionOf), buildPrompt(messages, task, scope), scope);
    const chosen = readCalls(reply, scope).find(
      ({ skill, stage }) => stage === "check" && children.some(({ name }) => name === skill),
    );
    if (chosen) return { ...picked(chosen.skill, "model"), args: chosen.args, needsArgs: undefined };
  }
  return askWhichSkill(call, children, messages, scope);
}

export function askWhichSkill(
  call: Call,
  skills: readonly SkillSpec[],
  messages: readonly BaseMessage[],
  scope: Scope,
): Call {
  const prompt = phrasesOf(messages, scope).askWhichSkill;
  const choices = skills.map(({ name, description }) => ({
    value: name,
    label: description ? `${name}: ${description}` : name,
  }));
  return waitForUser(call, [{ id: "skill", kind: "skill", skill: call.skill, prompt, choices }]);
}
