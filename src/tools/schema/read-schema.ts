import { toJsonSchema } from "@langchain/core/utils/json_schema";
import { isInteropZodSchema, isZodSchemaV4 } from "@langchain/core/utils/types";
import { z } from "zod/v4";
import { SkillDefinitionError } from "../definition-error.js";
import { isObject } from "../json.js";
import { followRef, type JsonSchema, mapSchema } from "./json-schema.js";

const JSON_TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const NOT_IN_JSON: Record<string, string> = {
  date: "z.iso.date(), z.iso.datetime() or z.coerce.date()",
  bigint: "z.string() or z.coerce.bigint()",
  map: "z.record()",
  set: "z.array()",
};

/** Turns a zod or JSON Schema into one dialect that the validator accepts, or says why it cannot be used. */
export function readSchema(schema: unknown, skill: string): JsonSchema {
  try {
    const source = toJsonSchemaObject(schema);
    return mapSchema(source, (node, path) => normalizeNode(node, path, source));
  } catch (error) {
    throw new SkillDefinitionError(skill, `its schema cannot be used. ${(error as Error).message}`);
  }
}

/** As `readSchema`, for a tool's arguments, which providers require to be an object. */
export function readParameters(schema: unknown, skill: string): JsonSchema {
  const read = readSchema(schema ?? {}, skill);
  const parameters = read.$ref ? { ...read, ...followRef(read, read.$ref), $ref: undefined } : read;
  const branches = parameters.anyOf ?? parameters.oneOf ?? [parameters];
  if (branches.some(({ type }) => type !== undefined && ![type].flat().includes("object"))) {
    throw new SkillDefinitionError(
      skill,
      "its schema must describe an object. Wrap the value: z.object({ value: ... }).",
    );
  }
  const { $ref: _followed, ...rest } = parameters;
  return { ...rest, type: "object", properties: parameters.properties ?? {} };
}

function toJsonSchemaObject(schema: unknown): JsonSchema {
  if (isZodSchemaV4(schema)) {
    return z.toJSONSchema(schema as z.ZodType, {
      io: "input",
      unrepresentable: "any",
      override: refuseNonJson,
    }) as JsonSchema;
  }
  if (isInteropZodSchema(schema) || (isObject(schema) && "~standard" in schema)) {
    return toJsonSchema(schema as JsonSchema) as JsonSchema;
  }
  if (!isObject(schema)) throw new Error("Give a zod schema or a JSON Schema object.");
  if (Object.values(schema).some(isInteropZodSchema)) throw new Error("Wrap its fields in z.object({ ... }).");
  return schema;
}

function refuseNonJson(node: { zodSchema: z.core.$ZodTypes; jsonSchema: z.core.JSONSchema.BaseSchema }): void {
  const { def } = node.zodSchema._zod;
  const instead = NOT_IN_JSON[def.type];
  if (!instead) return;
  if (!("coerce" in def && def.coerce)) throw new Error(`A model cannot send a ${def.type}. Use ${instead}.`);
  node.jsonSchema.type = "string";
}

function normalizeNode(node: JsonSchema, path: string, root: JsonSchema): JsonSchema {
  const { $schema: _dialect, $id: _id, nullable, ...clean } = node;
  // Gemini's definitions write types in capitals.
  if (typeof clean.type === "string") clean.type = clean.type.toLowerCase();
  for (const type of [clean.type ?? []].flat()) {
    if (!JSON_TYPES.includes(type))
      throw new Error(`${path} has the type ${JSON.stringify(type)}. Use one of: ${JSON_TYPES.join(", ")}.`);
  }
  if (clean.$ref !== undefined && !followRef(root, clean.$ref)) {
    throw new Error(`${path} refers to ${clean.$ref}, which is not in the schema. Define it under $defs.`);
  }
  if (
    clean.properties !== undefined &&
    !(isObject(clean.properties) && Object.values(clean.properties).every(isSchema))
  ) {
    throw new Error(`${path}/properties must map each name to a schema, such as { "type": "string" }.`);
  }
  if (typeof clean.required === "boolean" && path !== "#") delete clean.required;
  for (const keyword of ["required", "enum", "anyOf", "oneOf", "allOf"]) {
    if (keyword in clean && !Array.isArray(clean[keyword])) throw new Error(`${path}/${keyword} must be a list.`);
  }
  if (nullable === true && clean.type) {
    clean.type = [...new Set([clean.type, "null"].flat())];
    if (clean.enum) clean.enum = [...new Set([...clean.enum, null])];
  }
  if (clean.pattern !== undefined) clean.pattern = unicodePattern(clean.pattern, path);
  return modernizeBounds(clean);
}

const isSchema = (value: unknown) => isObject(value) || typeof value === "boolean";

/** Draft 4 marks a bound as exclusive with a boolean beside it. */
function modernizeBounds(node: JsonSchema): JsonSchema {
  for (const [flag, bound] of [
    ["exclusiveMinimum", "minimum"],
    ["exclusiveMaximum", "maximum"],
  ] as const) {
    if (typeof node[flag] !== "boolean") continue;
    if (node[flag] && bound in node) {
      node[flag] = node[bound];
      delete node[bound];
    } else delete node[flag];
  }
  return node;
}

/** The validator compiles in Unicode mode, which refuses the needless escapes that other languages allow. */
function unicodePattern(pattern: string, path: string): string {
  const hexEscaped = pattern
    .replaceAll("(?P<", "(?<")
    .replace(/\\(.)/gsu, (sequence, character: string) => {
      if (/[A-Za-z0-9]/.test(character)) return sequence;
      return `\\u{${character.codePointAt(0)?.toString(16)}}`;
    })
    .replace(/(\\[wds])-(?=[^\]])/gi, "$1\\u{2d}");
  for (const candidate of [pattern, hexEscaped]) {
    try {
      new RegExp(candidate, "u");
      return candidate;
    } catch {}
  }
  throw new Error(`${path} has the pattern ${JSON.stringify(pattern)}. Write it as a JavaScript regular expression.`);
}
