import type { Audience } from "../retrievers/selection.js";
import { fingerprint } from "../tools/json.js";
import type { SkillSpec, User } from "../tools/skill-spec.js";
import type { SkillLibrary } from "./skill-library.js";
import type { SkillRegistry } from "./skill-registry.js";

export interface AudienceOptions {
  user?: User;
  /** These skills only. It is the one way to reach a gateway's children. */
  among?: readonly string[];
}

/** Which skills one caller can be offered, by permission, status and scope. It reads only the skills it is asked about. */
export async function audienceOf(
  { registry, access }: SkillLibrary,
  { user, among }: AudienceOptions,
): Promise<Audience> {
  const isVisible = await access.visibleTo(user);
  const scope = among && new Set(among);
  const inScope = ({ name }: SkillSpec) => (scope ? scope.has(name) : !registry.gatewayOf(name));
  const isOpen = (skill: SkillSpec) => skill.status !== "archived" && isInShare(skill, user) && isVisible(skill);

  function standIn(matched: SkillSpec | undefined): SkillSpec | undefined {
    let skill = matched?.status === "archived" ? successorOf(matched.name, registry) : matched;
    while (skill && !inScope(skill)) skill = isOpen(skill) ? registry.gatewayOf(skill.name) : undefined;
    return skill && isOpen(skill) ? skill : undefined;
  }

  return {
    standIn,
    get: (name) => standIn(registry.get(name)),
    list(limit = Number.POSITIVE_INFINITY) {
      const listed: SkillSpec[] = [];
      for (const skill of scope ? Array.from(scope, (name) => registry.get(name)) : registry.values()) {
        if (listed.length >= limit) break;
        if (skill && inScope(skill) && isOpen(skill)) listed.push(skill);
      }
      return listed;
    },
  };
}

/** The first skill along a chain of replacements that is not archived. */
export function successorOf(name: string, registry: SkillRegistry): SkillSpec | undefined {
  const seen = new Set<SkillSpec>();
  let skill = registry.get(name);
  while (skill?.status === "archived") {
    if (seen.has(skill)) return undefined;
    seen.add(skill);
    skill = skill.replacedBy === undefined ? undefined : registry.get(skill.replacedBy);
  }
  return skill;
}

/** A user keeps their side of the line, and stays in as the share grows. A caller with no id is in only a full share. */
export function isInShare({ name, status, canaryShare = 1 }: SkillSpec, user: User | undefined): boolean {
  if (status !== "canary" || canaryShare === 1) return true;
  return user !== undefined && Number.parseInt(fingerprint([name, user.id]).slice(0, 8), 16) / 2 ** 32 < canaryShare;
}
