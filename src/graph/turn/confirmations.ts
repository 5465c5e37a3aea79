import type { BaseMessage } from "@langchain/core/messages";
import type { Call } from "../../tools/call.js";
import { PHRASES } from "../../tools/check/phrases.js";
import type { Question } from "../../tools/check/question.js";
import { languageOf } from "../../tools/conversation.js";
import { fingerprint } from "../../tools/json.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import type { Scope } from "./scope.js";

/** What the user must say yes to before a checked call runs. Each id covers the arguments, so a yes fits no others. */
export function confirmationsFor(
  { key, args }: Call,
  skill: SkillSpec,
  messages: readonly BaseMessage[],
  scope: Scope,
): Question[] {
  // With no model, only word matching says that the user wanted this write.
  if (scope.model || skill.effect === "read") return [];
  const shown = Object.entries(args).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  const prompt = PHRASES[languageOf(messages, scope.caller.locale)].confirm(skill.name, shown.join(", "));
  return [
    {
      id: `confirm:${fingerprint([key, skill.name, args]).slice(0, 16)}`,
      kind: "confirm",
      skill: skill.name,
      prompt,
      args,
    },
  ];
}
