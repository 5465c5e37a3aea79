import { aliasOf } from "../alias.js";
import type { JsonSchema } from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";

/** The schema that a model is shown. One forced to fill a field invents it, so it may leave fields out. */
export function modelSchema({ parameters }: SkillSpec): JsonSchema {
  const { required = [], properties = {}, ...rest } = parameters;
  const marked = Object.entries(properties).map(([name, property]) => {
    if (!required.includes(name)) return [name, property];
    return [name, { ...property, description: `${property.description ?? ""} Needed; leave out if unknown.`.trim() }];
  });
  return { ...rest, properties: Object.fromEntries(marked) };
}

/** The description that a model is shown, which says what must be called first. */
export function modelDescription({ name, description, requires = [] }: SkillSpec): string {
  // Bedrock refuses an empty description.
  const own = description.trim() || name;
  return requires.length > 0 ? `${own} Only after a successful call of ${requires.map(aliasOf).join(" and ")}.` : own;
}
