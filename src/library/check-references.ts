import { SkillDefinitionError } from "../tools/definition-error.js";
import type { SkillLibraryOptions } from "./skill-library.js";
import type { RegistryChange } from "./skill-registry.js";

/** Refuses a change that would leave a setting pointing at the wrong kind of skill, or at none. */
export function checkReferences({ add, get }: RegistryChange, { domains = {} }: SkillLibraryOptions): void {
  for (const { name, requires = [], replacedBy } of add) {
    const absent = [...requires, ...(replacedBy === undefined ? [] : [replacedBy])].find((other) => !get(other));
    if (absent !== undefined) {
      const setting = requires.includes(absent) ? "requires" : "replacedBy";
      throw new SkillDefinitionError(name, `${setting} names "${absent}", but the library has no such skill.`);
    }
  }
  for (const [domain, { defaultSkill = "" }] of Object.entries(domains)) {
    if (get(defaultSkill)?.effect !== "write") continue;
    const problem = `as the default skill of "${domain}" it needs effect: "read", since doubt must not cause a write.`;
    throw new SkillDefinitionError(defaultSkill, problem);
  }
}

/** Refuses options that name a skill which the library does not start with. */
export function checkNamedSkills(
  { get }: RegistryChange,
  { overrides = {}, core = [], domains = {} }: SkillLibraryOptions,
): void {
  const defaultSkill = Object.values(domains).flatMap((domain) => domain.defaultSkill ?? []);
  for (const [option, names] of Object.entries({ overrides: Object.keys(overrides), core, defaultSkill })) {
    const stray = names.find((name) => !get(name));
    if (stray !== undefined)
      throw new SkillDefinitionError(
        stray,
        `${option} names it, but the library has no such skill. Check the spelling.`,
      );
  }
}
