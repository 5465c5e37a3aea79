import type { BaseMessage } from "@langchain/core/messages";
import { aliasOf } from "../../tools/alias.js";
import type { Call } from "../../tools/call.js";
import { readArgs } from "../../tools/check/read-args.js";
import { lastRequest } from "../../tools/conversation.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { askQuietly } from "./ask-model.js";
import { checkContextOf } from "./check-context-of.js";
import { buildPrompt, instructions } from "./prompt.js";
import { readCalls } from "./read-calls.js";
import type { Scope } from "./scope.js";
import { definitionOf } from "./tool-definitions.js";

/** The words that a call serves: a gateway's `request`, else the user's last message. */
export function requestOf({ args }: Call, messages: readonly BaseMessage[]): string {
  return typeof args.request === "string" && args.request.trim() ? args.request : lastRequest(messages);
}

/** Gets the arguments for a skill that the model did not call itself: from the model if there is one, else from the words. */
export async function fillArgs(
  call: Call,
  skill: SkillSpec,
  messages: readonly BaseMessage[],
  scope: Scope,
): Promise<Call> {
  const request = requestOf(call, messages);
  const filled = { ...call, needsArgs: undefined };
  if (scope.model && Object.keys(skill.parameters.properties ?? {}).length > 0) {
    const task = `${instructions([skill], scope)}\nCall ${aliasOf(skill.name)} now, for this request: ${JSON.stringify(request)}`;
    const reply = await askQuietly(scope.model, [definitionOf(skill)], buildPrompt(messages, task, scope), scope);
    const proposed = readCalls(reply, scope).find((own) => own.skill === skill.name && own.stage === "check");
    if (proposed) return { ...filled, args: proposed.args };
  }
  return { ...filled, ...(await readArgs(skill, request, checkContextOf(messages, scope))) };
}
