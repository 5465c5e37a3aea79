import type { SkillState, SkillUpdate } from "../state.js";
import { planOffer } from "../turn/offer.js";
import type { Scope } from "../turn/scope.js";

export async function retrieveSkills({ messages, turn, calls }: SkillState, scope: Scope): Promise<SkillUpdate> {
  const offered = await planOffer(messages, turn, calls, scope);
  return offered === turn.offered ? {} : { turn: { ...turn, offered } };
}
