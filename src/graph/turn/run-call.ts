import { type Call, finishCall } from "../../tools/call.js";
import type { Language } from "../../tools/conversation.js";
import { failure } from "../../tools/run/outcome.js";
import { runSkill } from "../../tools/run/run-skill.js";
import type { Scope } from "./scope.js";

/** All that running one call needs. It is checkpointed with the task, so it does not hold the messages. */
export interface CallTask {
  call: Call;
  language: Language;
}

export async function runCall({ call, language }: CallTask, { library, caller, config, emit }: Scope): Promise<Call> {
  const skill = library.get(call.skill);
  // A pause may have come between the check and now.
  if (!skill || !(await library.access.permits(caller.user, skill))) {
    return finishCall(call, failure("forbidden", "This tool is no longer available."));
  }
  emit({ event: "call", skill: skill.name, args: call.args });
  const outcome = await runSkill(skill, call.args, {
    ...caller,
    language,
    config,
    signal: config.signal ?? new AbortController().signal,
    idempotencyKey: call.key,
    progress: (message) => emit({ event: "progress", skill: skill.name, message }),
  });
  emit({ event: "result", skill: skill.name, status: outcome.status });
  return finishCall(call, outcome);
}
