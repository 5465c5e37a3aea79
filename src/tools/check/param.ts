import { isObject, type Json, type JsonObject } from "../json.js";
import { fits } from "../schema/find-problems.js";
import { childSchema, type JsonSchema, mergeSchemas, optionsOf, unwrapSchema } from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";
import type { ParamSettings } from "./argument-settings.js";
import { wordsOf } from "./values/text.js";

/** One place in a skill's arguments, at any depth. */
export interface Param {
  skill: SkillSpec;
  /** Keys and list indexes. */
  path: string[];
  /** The path, dotted. */
  id: string;
  /** The path with no list indexes, as in `params`. */
  key: string;
  /** The last key as plain words: "check in date". */
  name: string;
  description: string;
  schema: JsonSchema;
  /** Its own settings, over those of what holds it. */
  settings: ParamSettings;
  isRequired: boolean;
}

export interface Leaf extends Param {
  value: string | number | boolean;
}

export function paramAt(skill: SkillSpec, path: readonly string[], args: Json = {}): Param {
  let schema = narrowed(skill.parameters, skill.parameters, args);
  let value: Json | undefined = args;
  let [description, isRequired, settings] = ["", true, {} as ParamSettings];
  const keys: string[] = [];
  for (const step of path) {
    const isItem = Array.isArray(value) || (schema.items !== undefined && !schema.properties);
    value = valueAt(value, [step]);
    if (!isItem) {
      keys.push(step);
      isRequired = schema.required?.includes(step) ?? false;
      const { source, secret } = settings;
      settings = { source, secret, ...skill.params?.[keys.join(".")] };
    }
    schema = narrowed(childSchema(schema, step) ?? {}, skill.parameters, value);
    description = schema.description ?? (isItem ? description : "");
  }
  const name = wordsOf(keys.at(-1) ?? "")
    .join(" ")
    .replace(/(?<=\p{Script=Han}) /gu, "");
  return {
    skill,
    path: [...path],
    id: path.join("."),
    key: keys.join("."),
    name,
    description,
    schema,
    settings,
    isRequired,
  };
}

/** Of a union, the branch that the value fits. */
function narrowed(wrapped: JsonSchema, root: JsonSchema, value: Json | undefined): JsonSchema {
  const schema = unwrapSchema(wrapped, root);
  const { anyOf, oneOf, ...shared } = schema;
  const branch = value !== undefined && !optionsOf(schema) && (anyOf ?? oneOf)?.find((one) => fits(value, one, root));
  return branch ? mergeSchemas(unwrapSchema(branch, root), shared) : schema;
}

/** Every text, number and boolean in the arguments. */
export function leavesOf(skill: SkillSpec, args: JsonObject): Leaf[] {
  const under = (value: Json, path: string[]): Leaf[] => {
    if (value === null) return [];
    if (typeof value !== "object") return [{ ...paramAt(skill, path, args), value }];
    return Object.entries(value).flatMap(([key, inner]) => under(inner, [...path, key]));
  };
  return under(args, []);
}

export function valueAt(value: Json | undefined, path: readonly string[]): Json | undefined {
  return path.reduce<Json | undefined>(
    (inner, key) =>
      typeof inner === "object" && inner !== null && Object.hasOwn(inner, key) ? (inner as JsonObject)[key] : undefined,
    value,
  );
}

/** A copy with the value at a path set, or removed if it is undefined. */
export function withValue(args: JsonObject, path: readonly string[], value: Json | undefined): JsonObject {
  function put(container: Json | undefined, [key, ...deeper]: readonly string[]): Json | undefined {
    if (key === undefined) return value;
    const inner = put(valueAt(container, [key]), deeper);
    if (Array.isArray(container)) return container.toSpliced(Number(key), 1, ...(inner === undefined ? [] : [inner]));
    const entries = Object.entries({ ...(isObject(container) ? container : {}), [key]: inner });
    return Object.fromEntries(entries.filter(([, kept]) => kept !== undefined)) as JsonObject;
  }
  return put(args, path) as JsonObject;
}

/** Whether `id` is the parameter `outer` or lies inside it. */
export const isWithin = (id: string, outer: string) => id === outer || id.startsWith(`${outer}.`);
