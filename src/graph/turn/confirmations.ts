import type { BaseMessage } from "@langchain/core/messages";
import type { Call } from "../../tools/call.js";
import { describeArgs } from "../../tools/check/describe-args.js";
import type { Question } from "../../tools/check/question.js";
import { redactArgs } from "../../tools/check/secrets.js";
import { readYesOrNo } from "../../tools/check/values/replies.js";
import { languageOf } from "../../tools/conversation.js";
import { fingerprint, isObject } from "../../tools/json.js";
import type { Approval } from "../../tools/run/execution-settings.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { wasInText } from "./call-in-text.js";
import { phrasesOf } from "./phrases-of.js";
import type { Scope } from "./scope.js";

/**
 * The one question that the user must still say yes to before a checked call runs. Its id covers the call, the
 * version and the arguments, so a yes fits nothing else. `number` counts the turn's confirmations.
 */
export async function confirmationFor(
  call: Call,
  skill: SkillSpec,
  { isRepeat, number }: { isRepeat: boolean; number: number },
  messages: readonly BaseMessage[],
  scope: Scope,
): Promise<Question | undefined> {
  const id = `confirm:${fingerprint([call.key, skill.name, skill.version, call.args, isRepeat]).slice(0, 16)}`;
  if (call.confirmed?.includes(id)) return undefined;
  const approval = await approvalFor(call, skill, scope);
  // With no model, or a call that the model only wrote out, nothing but our own reading says that this write is wanted.
  const isUnsure = skill.effect === "write" && (scope.isCommandRouter || wasInText(call));
  if (!approval && !isRepeat && !isUnsure) return undefined;

  const phrases = phrasesOf(messages, scope);
  const text = approval?.text;
  const lines = [
    typeof text === "object" ? (text[languageOf(messages, scope.caller.locale)] ?? text.en ?? text.zh) : text,
    (isRepeat ? phrases.confirmRepeat : phrases.confirm)(skill.name, describeArgs(skill, call)),
    number > 1 && phrases.confirmByNumber(number),
  ];
  const prompt = lines.filter(Boolean).join("\n");
  return { id, kind: "confirm", skill: skill.name, prompt, args: redactArgs(skill, call.args) };
}

async function approvalFor({ args }: Call, { approval }: SkillSpec, { caller }: Scope): Promise<Approval | undefined> {
  if (!approval) return undefined;
  if (approval === true) return {};
  if (typeof approval === "string") return { text: approval };
  const settings = typeof approval === "function" ? { when: approval } : approval;
  try {
    return !settings.when || (await settings.when(structuredClone(args), caller)) ? settings : undefined;
  } catch {
    return settings;
  }
}

/**
 * A "yes" that is sent twice would answer the next confirmation too. So after a turn's first, words agree only with
 * that confirmation's number. Returns the reply to apply.
 */
export function guardReply(calls: readonly Call[], reply: unknown): unknown {
  const waiting = calls.find(({ stage }) => stage === "ask");
  const number = waiting?.mark?.asked ?? 0;
  if (isObject(reply) || number < 2 || waiting?.questions?.[0]?.kind !== "confirm") return reply;
  const words = String(reply).normalize("NFKC");
  const unnumbered = words.replace(new RegExp(`[ ,#]{0,3}(?<!\\d)${number}(?!\\d)`), "");
  if (unnumbered !== words) return unnumbered;
  return reply === true || readYesOrNo(words) === true ? { answers: {} } : reply;
}
