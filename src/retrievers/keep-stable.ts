import type { SkillSpec } from "../tools/skill-spec.js";
import { isCanary, tokensOf } from "./choose-offer.js";

/** With `find_skills` and `read_result`, 16 tools. */
const MOST_BOUND = 14;

/** Any change to the bound list voids the provider's prompt cache, so it changes only when a wanted skill is absent. */
export function keepStable(
  bound: readonly SkillSpec[],
  wanted: readonly SkillSpec[],
  tokenBudget: number,
): SkillSpec[] {
  const all = new Set([...bound, ...wanted]);
  if (all.size === bound.length) return [...bound];
  const counted = [...all].filter((skill) => !isCanary(skill));
  let count = counted.length;
  let tokens = counted.reduce((sum, skill) => sum + tokensOf(skill), 0);
  for (const oldest of counted) {
    if (count <= MOST_BOUND && tokens <= tokenBudget) break;
    if (wanted.includes(oldest)) continue;
    all.delete(oldest);
    count--;
    tokens -= tokensOf(oldest);
  }
  return [...all];
}
