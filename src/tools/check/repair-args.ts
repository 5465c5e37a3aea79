import { isDeepStrictEqual } from "node:util";
import { isObject, type Json, type JsonObject } from "../json.js";
import { fits } from "../schema/find-problems.js";
import {
  allowsType,
  childSchema,
  type JsonSchema,
  mergeSchemas,
  optionsOf,
  unwrapSchema,
} from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";
import { repairScalar } from "./repair-scalar.js";
import { wordsOf } from "./values/text.js";

interface Place {
  skill: SkillSpec;
  locale?: string;
  /** As in `params`. */
  key: string;
}

/** Mends the shape of the arguments, at any depth, wherever only one thing can be meant. */
export function repairArgs(skill: SkillSpec, args: JsonObject, locale?: string): JsonObject {
  return repair(args, skill.parameters, { skill, locale, key: "" }) as JsonObject;
}

function repair(value: Json, wrapped: JsonSchema, place: Place): Json {
  const root = place.skill.parameters;
  const schema = unwrapSchema(wrapped, root);
  if (value === null) return value;
  if ((schema.anyOf || schema.oneOf) && !optionsOf(schema)) return repairUnion(value, schema, place);

  const isScalar = typeof value !== "object";
  if (isScalar && fits(value, wrapped, root)) return value;
  const wants = (type: string) => allowsType(schema, type) && !allowsType(schema, typeof value);
  if (typeof value === "string" && (wants("object") || wants("array")) && /^\s*[[{]/.test(value)) {
    const parsed = parseJson(value);
    return parsed === undefined ? value : repair(parsed, wrapped, place);
  }
  if (Array.isArray(value)) return value.map((item, at) => repair(item, childSchema(schema, String(at)) ?? {}, place));
  // "Ann, Bo" may be one item or two.
  const mayBeSeveral = typeof value === "string" && /^$|[,，、;]/.test(value);
  if (wants("array") && !mayBeSeveral && !unwrapSchema(childSchema(schema, "0") ?? {}, root).items)
    return repair([value], wrapped, place);
  if (!isScalar) return repairObject(value, schema, place);
  const synonyms = place.skill.params?.[place.key]?.synonyms;
  return repairScalar(value, schema, synonyms, place.locale).find((mended) => fits(mended, wrapped, root)) ?? value;
}

function parseJson(text: string): Json | undefined {
  // Parsing would round a long number.
  if (/[\d.]{17}|\d{16}/.test(text.replace(/"(?:[^"\\]|\\.)*"/g, ""))) return undefined;
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function repairUnion(value: Json, { anyOf, oneOf, ...shared }: JsonSchema, place: Place): Json {
  const root = place.skill.parameters;
  const branches = anyOf ?? oneOf ?? [];
  const under = (branch: JsonSchema) => repair(value, mergeSchemas(unwrapSchema(branch, root), shared), place);
  const size = (one: Json) =>
    isObject(one) ? Object.keys(one).filter((key) => Object.hasOwn(value as object, key)).length : 0;
  // Of the branches that fit, the one that knows most of the keys loses least.
  const [asSent] = branches
    .filter((branch) => fits(value, branch, root))
    .map(under)
    .sort((a, b) => size(b) - size(a));
  if (asSent !== undefined) return asSent;
  const mended = branches.map(under).filter((one, at) => fits(one, branches[at] ?? {}, root));
  const [first] = mended;
  return first !== undefined && mended.every((one) => isDeepStrictEqual(one, first)) ? first : value;
}

function repairObject(value: JsonObject, schema: JsonSchema, place: Place): JsonObject {
  const root = place.skill.parameters;
  const { properties, required = [] } = schema;
  const isFreeForm = !properties && !schema.patternProperties && schema.additionalProperties !== false;
  const inside = (key: string) => ({ ...place, key: place.key ? `${place.key}.${key}` : key });
  const mended = new Map<string, Json>();
  for (const [sent, inner] of Object.entries(value)) {
    const key = childSchema(schema, sent) ? sent : (respelled(sent, value, schema) ?? sent);
    const child = childSchema(schema, key) ?? (isFreeForm || required.includes(key) ? {} : undefined);
    const isBlank = inner === null || inner === "" || inner === undefined;
    if (child && inner !== undefined && !(isBlank && !fits(inner, child, root)))
      mended.set(key, repair(inner, child, inside(key)));
  }
  for (const [key, property] of Object.entries(properties ?? {})) {
    const fallback = isObject(property) ? unwrapSchema(property, root).default : undefined;
    // Real catalogs hold defaults that their own schema refuses.
    if (mended.has(key) || fallback === undefined || !fits(fallback, property, root)) continue;
    mended.set(key, repair(structuredClone(fallback), property, inside(key)));
  }
  return Object.fromEntries(mended);
}

/** The declared key that `roomId` stands for when the schema says `room_id`. Dropping it would lose the value. */
function respelled(sent: string, value: JsonObject, { properties = {} }: JsonSchema): string | undefined {
  const bare = (key: string) => wordsOf(key).join("");
  const [key, ...others] = Object.keys(properties).filter((own) => bare(own) === bare(sent));
  return key !== undefined && others.length === 0 && !Object.hasOwn(value, key) ? key : undefined;
}
