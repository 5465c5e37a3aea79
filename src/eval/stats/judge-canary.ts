import type { SkillSpec } from "../../tools/skill-spec.js";
import { percent } from "../rate.js";
import type { SkillStats } from "./skill-tally.js";

const LEAST_RIGHT = 0.95;
/** With 50, two mistakes are allowed, and a skill that is right 85% of the time passes once in 70 tries. */
export const ENOUGH_LABELLED = 50;

export interface CanaryVerdict extends Pick<SkillStats, "skill" | "version" | "labelled" | "right" | "taken"> {
  promote: boolean;
  reason: string;
}

/** Judges the canary's present version only: what an earlier one did says nothing of it. */
export function judgeCanary(skill: SkillSpec, stats: readonly SkillStats[], minLabelled: number): CanaryVerdict {
  const version = skill.version ?? null;
  const own = stats.find((row) => row.skill === skill.name && row.version === version);
  const { labelled = 0, right = 0, taken = 0 } = own ?? {};
  const objections = [
    labelled < Math.max(1, minLabelled) && `It has ${labelled} of the ${minLabelled} labelled calls that it needs.`,
    right < LEAST_RIGHT * labelled && `It is ${percent(right / labelled)} right, and needs ${percent(LEAST_RIGHT)}.`,
    taken > 0 && `It took ${taken} of other skills' requests.`,
  ].filter(Boolean);
  const reason = objections.join(" ") || `It is ${percent(right / labelled)} right. Set its status to active.`;
  return { skill: skill.name, version, labelled, right, taken, promote: objections.length === 0, reason };
}
