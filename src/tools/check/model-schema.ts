import { aliasOf } from "../alias.js";
import { isObject } from "../json.js";
import type { JsonSchema } from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";
import { withoutHidden } from "./hidden.js";
import { kindOf } from "./kind-of.js";
import { paramAt } from "./param.js";

/** The schema that a model is shown. One forced to fill a field invents it, so it may leave fields out. */
export function modelSchema(skill: SkillSpec): JsonSchema {
  const { parameters } = skill;
  return relaxed({ ...parameters, properties: withoutHidden(skill, parameters.properties ?? {}) }, [], skill);
}

function relaxed(schema: JsonSchema, path: string[], skill: SkillSpec): JsonSchema {
  if (!isObject(schema)) return schema;
  if (isObject(schema.items)) return { ...schema, items: relaxed(schema.items, [...path, "0"], skill) };
  const { required = [], properties, ...rest } = schema;
  if (!properties) return schema;
  const isModels = (name: string) => {
    const param = paramAt(skill, [...path, name]);
    return param.settings.source
      ? param.settings.source === "model"
      : kindOf(param) === "prose" && skill.effect === "read";
  };
  const kept = required.filter((name) => name in properties && isModels(name));
  const shown = Object.entries(properties).map(([name, property]) => {
    const inner = relaxed(property, [...path, name], skill);
    if (!required.includes(name) || kept.includes(name)) return [name, inner];
    return [name, { ...inner, description: `${inner.description ?? ""} (needed; leave out if unknown)`.trim() }];
  });
  return { ...rest, properties: Object.fromEntries(shown), ...(kept.length > 0 && { required: kept }) };
}

/** The description that a model is shown, which says what must be called first. */
export function modelDescription({ name, description, requires = [] }: SkillSpec): string {
  // Bedrock refuses an empty description.
  const own = description.trim() || name;
  return requires.length > 0 ? `${own} Only after a successful call of ${requires.map(aliasOf).join(" and ")}.` : own;
}
