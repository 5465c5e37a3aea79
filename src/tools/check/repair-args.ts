import { isObject, type Json, type JsonObject } from "../json.js";
import { findSchemaProblems } from "../schema/find-problems.js";
import { type JsonSchema, unwrapSchema } from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";

/** Applies the schema's defaults and drops the keys that it does not allow, at any depth. */
export function repairArgs({ parameters }: SkillSpec, args: JsonObject): JsonObject {
  return repair(args, parameters, parameters) as JsonObject;
}

function repair(value: Json, wrapped: JsonSchema, root: JsonSchema): Json {
  const schema = unwrapSchema(wrapped, root);
  const { items, properties } = schema;
  if (Array.isArray(value)) return isObject(items) ? value.map((item) => repair(item, items, root)) : value;
  if (!isObject(value) || !properties) return value;

  const isOpen =
    schema.additionalProperties || schema.patternProperties || schema.anyOf || schema.oneOf || schema.allOf;
  const entries = Object.entries(value).flatMap(([key, inner]) => {
    if (Object.hasOwn(properties, key)) return [[key, repair(inner, properties[key] ?? {}, root)]];
    return isOpen || schema.required?.includes(key) ? [[key, inner]] : [];
  });
  for (const [key, property] of Object.entries(properties)) {
    if (Object.hasOwn(value, key) || property.default === undefined) continue;
    // Real catalogs hold defaults that their own schema refuses.
    const isValid = findSchemaProblems(property.default, { type: property.type, enum: property.enum }).length === 0;
    if (isValid) entries.push([key, structuredClone(property.default)]);
  }
  return Object.fromEntries(entries);
}
