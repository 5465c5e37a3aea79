import { SkillDefinitionError } from "./definition-error.js";
import type { SkillSpec } from "./skill-spec.js";

/** Refuses settings that the type checker cannot see: JavaScript callers', and names of parameters. */
export function checkSettings(spec: SkillSpec): SkillSpec {
  const refuse = (problem: string) => new SkillDefinitionError(String(spec.name), problem);
  if (typeof spec.name !== "string" || spec.name.trim() === "") throw refuse("give it a name that is not empty.");
  if (spec.effect !== "read" && spec.effect !== "write") throw refuse('set effect to "read" or "write".');
  for (const list of ["examples", "tags", "roles"] as const) {
    if (spec[list] !== undefined && !Array.isArray(spec[list])) throw refuse(`write ${list} as a list of strings.`);
  }
  const declared = Object.keys(spec.parameters.properties ?? {});
  for (const param of Object.keys(spec.params ?? {})) {
    if (!declared.includes(param) && !declared.includes(param.split(".")[0] ?? "")) {
      throw refuse(`params names "${param}", which is not in its schema. Use one of: ${declared.join(", ")}.`);
    }
  }
  return spec;
}
