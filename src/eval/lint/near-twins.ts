import { analyze } from "../../retrievers/analyze.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { groupBy } from "../group-by.js";
import { percent } from "../rate.js";
import type { Problem } from "./finding.js";

const LEAST_LIKENESS = 0.7;

/**
 * Pairs whose names and descriptions are nearly the same, where neither says when not to use it and no gateway holds
 * both. Each skill is paired with its closest twin only, so a family of 100 gives 99 findings and not 4,950.
 */
export function nearTwins(skills: readonly SkillSpec[]): Problem[] {
  const gatewayOf = new Map(
    skills.flatMap((skill) => skill.gateway?.children.map(({ name }) => [name, skill.name]) ?? []),
  );
  const family = skills.map(({ name }) => gatewayOf.get(name) ?? name);
  const vectors = wordVectors(skills);
  const earlier = new Map<string, { at: number; weight: number }[]>();
  const likeness = new Float64Array(skills.length);
  return skills.flatMap((skill, at): Problem[] => {
    if (skill.whenNotToUse?.trim()) return [];
    likeness.fill(0, 0, at);
    for (const [term, weight] of vectors[at] ?? []) {
      const holders = earlier.get(term) ?? [];
      for (const other of holders) likeness[other.at] = (likeness[other.at] ?? 0) + weight * other.weight;
      holders.push({ at, weight });
      earlier.set(term, holders);
    }
    let twin: SkillSpec | undefined;
    let most = LEAST_LIKENESS;
    for (let other = 0; other < at; other++) {
      const alike = likeness[other] ?? 0;
      if (alike > most && family[other] !== family[at]) [twin, most] = [skills[other], alike];
    }
    if (!twin) return [];
    const message = `It is ${percent(most)} like ${JSON.stringify(twin.name)}, and nothing sets them apart.`;
    const fix = "Give each a when_not_to_use that describes the other's job, or merge them, or put both in a gateway.";
    return [{ rule: "near-twins", skill: skill.name, message, fix }];
  });
}

/** Unit vectors in which a rare word weighs more. */
function wordVectors(skills: readonly SkillSpec[]): [term: string, weight: number][][] {
  const texts = skills.map(({ name, description }) => [...new Set(analyze(`${name} ${description}`))]);
  const holders = groupBy(texts, (terms) => terms);
  const rarity = (term: string) => Math.sqrt(1 + Math.log(skills.length / (holders.get(term)?.length ?? 1)));
  return texts.map((terms) => {
    const length = Math.sqrt(terms.reduce((sum, term) => sum + rarity(term) ** 2, 0));
    return terms.map((term) => [term, rarity(term) / length]);
  });
}
