import type { SkillUpdate } from "../state.js";
import { type CallTask, runCall } from "../turn/run-call.js";
import type { Scope } from "../turn/scope.js";

/** Each call is a task of its own, so a sibling's pause or failure never runs it again. */
export async function execute(task: CallTask, scope: Scope): Promise<SkillUpdate> {
  return { calls: await runCall(task, scope) };
}
