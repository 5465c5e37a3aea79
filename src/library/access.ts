import type { SkillSpec, User } from "../tools/skill-spec.js";
import type { SkillRegistry } from "./skill-registry.js";

/** Decides who may see and run which skill. What a user may not see, they may not run. */
export class Access {
  constructor(private readonly registry: SkillRegistry) {}

  /** A test for the skills that this user may be shown. */
  async visibleTo(user: User | undefined): Promise<(skill: SkillSpec) => boolean> {
    return (skill) => this.#permits(user, skill);
  }

  async permits(user: User | undefined, skill: SkillSpec): Promise<boolean> {
    return this.#permits(user, skill);
  }

  #permits(user: User | undefined, skill: SkillSpec): boolean {
    const gateway = this.registry.gatewayOf(skill.name);
    if (gateway && !this.#permits(user, gateway)) return false;
    return !skill.roles || skill.roles.some((role) => user?.roles?.includes(role));
  }
}
