import type { SkillSpec } from "../tools/skill-spec.js";
import type { Domains } from "./route-domain.js";
import type { RouterSettings } from "./router-options.js";
import type { Audience, Routing, Scored } from "./selection.js";

/** A library of this size needs no search. */
export const SMALL_LIBRARY = 10;
/** A lead must also be this wide, since being ahead on a low score says little. */
const SURE_MARGIN = 0.12;
/** Up to this best score, every skill with any evidence is worth offering. */
const DOUBTFUL = 0.5;
/** Below this score, a match rests on one common or distantly related word. */
export const WEAK = 0.2;
const CANARY_FROM = 0.6;

const tokens = new WeakMap<SkillSpec, number>();

/** About what a skill's definition costs in a prompt: four bytes a token, which errs high for JSON in English. */
export function tokensOf(skill: SkillSpec): number {
  const { name, description, whenToUse, whenNotToUse, parameters } = skill;
  const known =
    tokens.get(skill) ??
    Math.ceil(Buffer.byteLength(JSON.stringify([name, description, whenToUse, whenNotToUse, parameters])) / 3.5) + 10;
  tokens.set(skill, known);
  return known;
}

export function isClear([best, second]: readonly Scored[], { thresholds }: RouterSettings): boolean {
  const score = best?.score ?? 0;
  return score > WEAK && (second?.score ?? 0) < Math.min(score * thresholds.sure, score - SURE_MARGIN);
}

export const isCanary = ({ status }: SkillSpec) => status === "canary";

/** The active skills that the evidence supports: few when one stands out, more when several are close. */
export function supported(scored: readonly Scored[], { thresholds, maxSkills }: RouterSettings): SkillSpec[] {
  const active = scored.filter(({ skill }) => !isCanary(skill));
  const best = Math.max(0, ...active.map(({ score, parts }) => score - parts.named));
  const floor = Math.max(thresholds.fit / 2, thresholds.offer * Math.min(best, 1.5 * (best - DOUBTFUL)));
  return active
    .filter(({ score }) => score > 0 && score >= floor)
    .slice(0, maxSkills)
    .map(({ skill }) => skill);
}

/** A canary needs a clear match: it comes first, by a good score and by a lead. */
export function clearCanary(scored: readonly Scored[], settings: RouterSettings): SkillSpec | undefined {
  const [best] = scored;
  return best && isCanary(best.skill) && best.score > CANARY_FROM && isClear(scored, settings) ? best.skill : undefined;
}

export function defaultSkills({ domains: [domain = ""] }: Routing, domains: Domains, audience: Audience): SkillSpec[] {
  const name = domains.get(domain)?.defaultSkill;
  const skill = name === undefined ? undefined : audience.get(name);
  return skill?.effect === "read" && !isCanary(skill) ? [skill] : [];
}

/** Takes skills in order while the budget lasts, each with its prerequisites or not at all. The first always goes in. */
export function withinBudget(wanted: readonly SkillSpec[], audience: Audience, tokenBudget: number): SkillSpec[] {
  const offered = new Set<SkillSpec>();
  let spent = 0;
  for (const skill of wanted) {
    const group = withPrerequisites(skill, audience).filter((member) => !offered.has(member));
    const cost = group.reduce((sum, member) => sum + tokensOf(member), 0);
    if (offered.size > 0 && spent + cost > tokenBudget) continue;
    spent += cost;
    for (const member of group) offered.add(member);
  }
  return [...new Set([...wanted.filter((skill) => offered.has(skill)), ...offered])];
}

export function withPrerequisites(skill: SkillSpec, audience: Audience): SkillSpec[] {
  const group = new Set([skill]);
  // A set visits what is added while it is read, and visits nothing twice, so chains and cycles both end.
  for (const { requires = [], gateway } of group) {
    for (const name of [...requires, ...(gateway?.children.flatMap((child) => child.requires ?? []) ?? [])]) {
      const needed = audience.get(name);
      if (needed) group.add(needed);
    }
  }
  return [...group];
}
