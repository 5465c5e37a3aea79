import type { Call } from "../../tools/call.js";
import { type Failure, failure } from "../../tools/run/outcome.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import type { Scope } from "./scope.js";

const GONE = failure("forbidden", "This tool is no longer available. Nothing ran.");
const FORBIDDEN = failure("forbidden", "This user may not do this. Nothing ran.");
const CHANGED = failure("skill_changed", "This tool changed while the call waited. Nothing ran. Call it again.", true);

/** The call's skill as it is now, or why it may not run. A pause may have come since the last check. */
export async function permittedSkill(call: Call, { library, caller }: Scope): Promise<SkillSpec | Failure> {
  const skill = library.get(call.skill);
  if (!skill || skill.status === "archived") return GONE;
  if (!(await library.access.permits(caller.user, skill, call.args))) return FORBIDDEN;
  return call.version === undefined || call.version === (skill.version ?? "") ? skill : CHANGED;
}

/** As `permittedSkill`, and it counts the call against the rate limit. */
export async function admittedSkill(call: Call, scope: Scope): Promise<SkillSpec | Failure> {
  const skill = await permittedSkill(call, scope);
  if (!("run" in skill)) return skill;
  const retryAfterMs = scope.library.access.takeTurn(scope.caller.user, skill, call.mark?.key ?? call.key);
  if (retryAfterMs === 0) return skill;
  return { ...failure("rate_limited", "This user has used this tool too often. Nothing ran.", true), retryAfterMs };
}
