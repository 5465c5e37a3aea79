import { type JsonObject, toJson } from "../json.js";
import type { Caller, SkillSpec } from "../skill-spec.js";
import type { CallerField } from "./argument-settings.js";

export const CALLER_FIELDS: Record<CallerField, (caller: Caller) => unknown> = {
  "user.id": ({ user }) => user?.id,
  "user.roles": ({ user }) => user?.roles,
  timeZone: ({ timeZone }) => timeZone,
  locale: ({ locale }) => locale,
};

/** The arguments that a model, a transcript or a question may hold. */
export function withoutHidden<Value>({ params }: SkillSpec, args: Record<string, Value>): Record<string, Value> {
  return Object.fromEntries(Object.entries(args).filter(([name]) => !params?.[name]?.hidden));
}

/** The arguments with the host's values in place of anything that the model sent for a hidden parameter. */
export async function withHidden(
  skill: SkillSpec,
  args: JsonObject,
  { user, timeZone, locale }: Caller,
): Promise<JsonObject> {
  const filled = withoutHidden(skill, args);
  for (const [name, { hidden }] of Object.entries(skill.params ?? {})) {
    if (!hidden) continue;
    const read = typeof hidden === "string" ? CALLER_FIELDS[hidden] : hidden;
    const given = read === true ? undefined : await read({ user, timeZone, locale });
    const value = given ?? skill.parameters.properties?.[name]?.default;
    if (value !== undefined) filled[name] = toJson(value);
  }
  return filled;
}
