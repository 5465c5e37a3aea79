import { type JsonObject, resultAsJson } from "../json.js";
import type { SkillContext, SkillSpec } from "../skill-spec.js";
import { withDeadline } from "./with-deadline.js";

export type Implementation = (args: never, context: SkillContext) => unknown;

/** What `defineSkill` adds to a spec, so that fallbacks and `reconcile` get the same parsing and summary as `run`. */
export interface Adaptable {
  parse?(args: JsonObject): Promise<unknown>;
  runWith?(implementation: Implementation): SkillSpec["run"];
}

const LONGEST_LOAD_MS = 60_000;

/** A manifest's code is compiled on first use. That must not count against the deadline of a write. */
export async function loadCode(skill: SkillSpec & { loadCode?(): Promise<void> }, signal?: AbortSignal): Promise<void> {
  if (skill.loadCode) await withDeadline(LONGEST_LOAD_MS, signal, () => skill.loadCode?.());
}

export async function parsedArgs(skill: SkillSpec & Adaptable, args: JsonObject): Promise<JsonObject> {
  return ((await skill.parse?.(args)) ?? args) as JsonObject;
}

/** Other code, made to look like the skill's own `run`. */
export function runWith(skill: SkillSpec & Adaptable, implementation: Implementation): SkillSpec["run"] {
  return (
    skill.runWith?.(implementation) ??
    (async (args, context) => ({ raw: resultAsJson(await implementation(args as never, context)) }))
  );
}
