import type { SkillState, SkillUpdate } from "../state.js";
import { reviewCalls } from "../turn/review-calls.js";
import type { Scope } from "../turn/scope.js";

export function validateArgs({ calls, messages, turn }: SkillState, scope: Scope): Promise<SkillUpdate> {
  return reviewCalls(calls, messages, turn, scope);
}
