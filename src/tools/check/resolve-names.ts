import type { JsonObject } from "../json.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-context.js";
import { leavesOf, type Param, paramAt, withValue } from "./param.js";
import type { Choice, Resolved } from "./question.js";
import type { Doubt } from "./questions.js";
import { fold } from "./values/text.js";

export async function matchesOf(
  { settings }: Param,
  said: string,
  { user, timeZone, locale }: CheckContext,
): Promise<readonly Choice[]> {
  return (await settings.resolve?.(said, { user, timeZone, locale })) ?? [];
}

/** Replaces each name with the id that its parameter's `resolve` finds. */
export async function resolveNames(skill: SkillSpec, sent: JsonObject, context: CheckContext) {
  let args = sent;
  const resolved: Resolved[] = [];
  const doubts: Doubt[] = [];
  if (!Object.values(skill.params ?? {}).some(({ resolve }) => resolve)) return { args, resolved, doubts };

  for (const leaf of leavesOf(skill, sent).filter(({ settings }) => settings.resolve)) {
    // On a second check the value is an id already. Its name is looked up again, as the thing may be gone.
    const earlier = context.resolved?.findLast(({ param, value }) => param === leaf.id && value === leaf.value);
    const said = earlier?.said ?? String(leaf.value);
    const matches = await matchesOf(leaf, said, context);
    const exact = matches.filter(({ value }) => fold(String(value)) === fold(String(leaf.value)));
    const [match, ...others] = earlier || exact.length > 0 ? exact : matches;
    if (match && others.length === 0) {
      args = withValue(args, leaf.path, match.value);
      resolved.push({ param: leaf.id, said, value: match.value, label: match.label });
    } else if (match) doubts.push({ param: leaf, reason: "manyMatches", said, choices: matches });
    else doubts.push({ param: leaf, reason: "noMatch", said });
  }
  return { args, resolved, doubts };
}

/** A name that matches nothing may belong to a parameter that the model left empty. That is for the model to mend. */
export async function findMisplaced(doubts: readonly Doubt[], args: JsonObject, context: CheckContext) {
  for (const { param, reason, said } of doubts) {
    if (reason !== "noMatch" || param.settings.secret || Object.hasOwn(context.answers ?? {}, param.id)) continue;
    for (const key of Object.keys(param.skill.parameters.properties ?? {})) {
      const other = paramAt(param.skill, [key]);
      if (args[key] !== undefined || other.settings.hidden) continue;
      if ((await matchesOf(other, String(said), context)).length > 0)
        return `${param.id}: This name matches nothing here, but it fits ${key}. If that is meant, send it as ${key} instead.`;
    }
  }
  return undefined;
}
