import type { SkillSpec } from "../../tools/skill-spec.js";
import { suggestion } from "../../tools/spelling.js";
import { groupBy } from "../group-by.js";
import type { Problem } from "./finding.js";

const LINKS: Record<string, (skill: SkillSpec) => readonly string[]> = {
  requires: ({ requires }) => requires ?? [],
  replaced_by: ({ replacedBy }) => (replacedBy ? [replacedBy] : []),
};
/** As in "use task-get-detail instead". */
const POINTER = /(?:\b(?:use|see|call|prefer)\s+|用\s*)`?([a-z][a-z\d]*(?:[-_][a-z\d]+){2,})/gi;

/** Names that are taken twice, that lead nowhere, or that lead back to where they started. */
export function* referenceProblems(skills: readonly SkillSpec[]): Generator<Problem> {
  for (const [skill, { length }] of groupBy(skills, ({ name }) => [name])) {
    if (length === 1) continue;
    yield { rule: "duplicate-name", skill, message: `${length} skills have this name.`, fix: "Rename all but one." };
  }
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  const prefixes = new Set(skills.map(({ name }) => prefixOf(name)));
  for (const skill of skills) {
    const links = Object.entries(LINKS).flatMap(([key, targetsOf]) => targetsOf(skill).map((name) => ({ key, name })));
    for (const [, name = ""] of `${skill.whenToUse ?? ""}\n${skill.whenNotToUse ?? ""}`.matchAll(POINTER)) {
      // Without a known prefix it may be plain English, such as "use up-to-date figures".
      if (prefixes.has(prefixOf(name))) links.push({ key: "Its guidance", name });
    }
    for (const { key, name } of links) {
      const target = byName.get(name);
      if (target && (target.status !== "archived" || skill.status === "archived")) continue;
      const message = `${key} names ${JSON.stringify(name)}, which ${target ? "is archived" : "does not exist"}.`;
      const fix =
        `Name a skill that is in use, or remove it. ${target ? "" : suggestion(name, [...byName.keys()])}`.trim();
      yield { rule: "broken-reference", skill: skill.name, message, fix };
    }
  }
  for (const [key, targetsOf] of Object.entries(LINKS)) {
    for (const cycle of cyclesIn(new Map(skills.map((skill) => [skill.name, targetsOf(skill)])))) {
      const message = `${key} goes round in a circle: ${cycle.join(" → ")}.`;
      yield { rule: "cycle", skill: cycle[0], message, fix: "Remove one of these links." };
    }
  }
}

function prefixOf(name: string): string | undefined {
  return name.split(/[-_]/)[0];
}

function* cyclesIn(links: ReadonlyMap<string, readonly string[]>): Generator<string[]> {
  const seen = new Set<string>();
  for (const start of links.keys()) {
    const path: { name: string; next: string[] }[] = [];
    for (let name: string | undefined = start; name !== undefined || path.length > 0; name = path.at(-1)?.next.pop()) {
      if (name === undefined) path.pop();
      else if (!seen.has(name)) path.push({ name, next: [...(links.get(name) ?? [])] });
      else {
        const names = path.map((step) => step.name);
        if (names.includes(name)) yield [...names.slice(names.indexOf(name)), name];
      }
      if (name !== undefined) seen.add(name);
    }
  }
}
