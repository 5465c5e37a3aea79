import type { SkillLibrary } from "../library/skill-library.js";
import type { User } from "../tools/skill-spec.js";

/** The skill that serves this one's requests today: itself, or what replaced it. */
export function successorOf(library: SkillLibrary, name: string): string {
  const passed = new Set<string>();
  let skill = library.get(name);
  while (skill?.status === "archived" && skill.replacedBy && !passed.has(skill.name)) {
    passed.add(skill.name);
    skill = library.get(skill.replacedBy);
  }
  return skill?.name ?? name;
}

/** A skill, then the gateways that hold it, from the inside out. */
export function lineageOf(library: SkillLibrary, name: string): string[] {
  const gateway = library.registry.gatewayOf(name);
  return gateway ? [name, ...lineageOf(library, gateway.name)] : [name];
}

/** What is ranked and offered for a skill: its outermost gateway, if it has one. */
export function standInFor(library: SkillLibrary, name: string): string {
  return lineageOf(library, successorOf(library, name)).at(-1) ?? name;
}

/** A user who holds every role that the library mentions, so that roles hide nothing from a measurement. */
export function userWithEveryRole(library: SkillLibrary): User {
  return { id: "developer", roles: [...new Set(library.registry.all().flatMap(({ roles }) => roles ?? []))] };
}
