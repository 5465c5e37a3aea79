import type { JsonObject } from "../json.js";
import type { SkillContext, SkillSpec } from "../skill-spec.js";
import { timeoutOf } from "./execution-settings.js";
import { parsedArgs, runWith } from "./implementations.js";
import { failure, type Outcome } from "./outcome.js";
import { withDeadline } from "./with-deadline.js";

const WENT_THROUGH = { raw: null, summary: "It went through." };
const NOT_APPLIED = { ...failure("not_applied", "It did not go through. Nothing was changed.", true), noEffect: true };
/** A short deadline for the write must not starve the look-up. */
const SHORTEST_MS = 5000;

/** Asks the skill what became of a write. Undefined if it cannot tell, for whatever reason. */
export async function reconcile(
  skill: SkillSpec,
  args: JsonObject,
  context: SkillContext,
): Promise<Outcome | undefined> {
  if (!skill.reconcile) return undefined;
  const found = await withDeadline(Math.max(timeoutOf(skill), SHORTEST_MS), context.signal, async (signal) =>
    skill.reconcile?.(await parsedArgs(skill, args), { ...context, signal }),
  ).catch(() => undefined);
  if (found?.happened !== true) return found?.happened === false ? NOT_APPLIED : undefined;
  if (found.result === undefined) return { status: "ok", ...WENT_THROUGH };
  return { status: "ok", ...(await runWith(skill, () => found.result)(args, context).catch(() => WENT_THROUGH)) };
}
