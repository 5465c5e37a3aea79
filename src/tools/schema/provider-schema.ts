import { fingerprint, isObject, type Json, type JsonObject } from "../json.js";
import { followRef, type JsonSchema, mapSchema } from "./json-schema.js";

/** Keywords that every provider takes as they are. Gemini refuses a whole request for one that it does not know. */
const PORTABLE = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern", "default"];
/** Keywords that a model should know of, and that go into the description instead. */
const IN_WORDS = ["format", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "uniqueItems", "examples"];
/** References are written out in place, which could double a schema at every level. */
const MOST_REFERENCES = 100;
/** Anthropic's rule for the names of properties. */
const SAFE_KEY = /^[\w.-]{1,64}$/;

const keyAlias = (key: string) => (SAFE_KEY.test(key) ? key : `p_${fingerprint(key).slice(0, 8)}`);

/**
 * A schema in the subset that OpenAI, Anthropic, Gemini and Bedrock all accept, so that one awkward schema cannot
 * break the turns it is offered in. It only informs the model: calls are checked against the author's own schema.
 */
export function providerSchema(root: JsonSchema): JsonSchema {
  let references = 0;

  /** One node with its `$ref` and `allOf` folded in. A reference back to itself stays a bare type. */
  function flatten(given: unknown, trail: string[]): JsonSchema {
    const { $ref, allOf = [], ...own }: JsonSchema = isObject(given) ? given : {};
    const parts = allOf.map((part) => flatten(part, trail));
    if ($ref) {
      const target = followRef(root, $ref);
      const isTooDeep = trail.includes($ref) || ++references > MOST_REFERENCES;
      trail.push($ref);
      parts.push(isTooDeep ? { type: target?.type } : flatten(target, trail));
    }
    return [...parts, own].reduce(merge);
  }

  function convert(given: unknown, above: readonly string[]): JsonSchema {
    const trail = [...above];
    const { anyOf, oneOf, ...node } = flatten(given, trail);
    const branches = (anyOf ?? oneOf ?? []).filter((branch) => branch.type !== "null");
    const types = [node.type ?? []].flat().filter((type) => type !== "null");
    const mayBeNull = branches.length < (anyOf ?? oneOf ?? []).length || [node.type].flat().includes("null");

    if (given === root) {
      // Providers want one plain object at the top, so the alternatives' properties are shown together.
      const choices = branches.map((branch) => flatten(branch, trail).properties ?? {});
      node.properties = { ...unionOf(choices), ...node.properties };
    } else if (branches.length === 1) {
      const only = merge(branches[0] as JsonSchema, node);
      return convert(mayBeNull ? describe(only, nullNote(node)) : only, trail);
    } else if (branches.length > 1 || types.length > 1) {
      const { description, default: fallback, ...shared } = node;
      const alternatives = branches.length > 1 ? branches : types.map((type) => ({ type }));
      return defined({
        description,
        default: fallback,
        anyOf: alternatives.map((branch) => convert(merge(shared, branch), trail)),
      });
    }

    const leaf = convertLeaf(node, types[0], mayBeNull);
    if (leaf.type === "array") leaf.items = convert(isObject(node.items) ? node.items : itemsOfTuple(node), trail);
    if (leaf.type !== "object" || !node.properties) return leaf;
    const properties = Object.entries(node.properties).map(([key, property]) => {
      const shown = convert(property, trail);
      return [keyAlias(key), keyAlias(key) === key ? shown : describe(shown, `Name: ${key}.`)];
    });
    const required = node.required?.filter((key) => Object.hasOwn(node.properties ?? {}, key)).map(keyAlias);
    return defined({
      ...leaf,
      properties: Object.fromEntries(properties),
      required: required?.length ? required : undefined,
    });
  }

  return convert(root, []);
}

function convertLeaf(node: JsonSchema, declared: string | undefined, mayBeNull: boolean): JsonSchema {
  const choices = node.const === undefined ? node.enum?.filter((choice) => choice !== null) : [node.const];
  const implied = node.properties ? "object" : node.items ? "array" : choices?.length ? typeof choices[0] : undefined;
  // Gemini takes only an enum of strings, none of them empty.
  const isPortableEnum = choices?.length && choices.every((choice) => typeof choice === "string" && choice !== "");
  const leaf: JsonSchema = {
    type: declared ?? implied,
    description: node.description,
    enum: isPortableEnum ? choices : undefined,
  };
  for (const keyword of PORTABLE) {
    // zod bounds every integer by what is safe, and spells out each format again as a very long pattern.
    const isNoise =
      Math.abs(Number(node[keyword])) === Number.MAX_SAFE_INTEGER || (keyword === "pattern" && node.format);
    if (!isNoise) leaf[keyword] = node[keyword] ?? undefined;
  }
  const notes = IN_WORDS.filter((keyword) => keyword in node).map(
    (keyword) => `${keyword}: ${JSON.stringify(node[keyword]).replace(/^"|"$/g, "")}.`,
  );
  if (choices?.length && !isPortableEnum) notes.push(`One of: ${JSON.stringify(choices)}.`);
  if (isObject(node.additionalProperties) && node.additionalProperties.type)
    notes.push(`Values: ${node.additionalProperties.type}.`);
  return describe(defined(leaf), ...notes, mayBeNull ? nullNote(node) : "");
}

const nullNote = (node: JsonSchema) => (node.default === null ? "" : "May be null.");

function itemsOfTuple({ prefixItems, items }: JsonSchema): JsonSchema {
  const positions = prefixItems ?? items;
  return Array.isArray(positions) ? { anyOf: distinct(positions as JsonSchema[]) } : {};
}

function unionOf(choices: Record<string, JsonSchema>[]): Record<string, JsonSchema> {
  const keys = [...new Set(choices.flatMap(Object.keys))];
  return Object.fromEntries(
    keys.map((key) => [key, { anyOf: distinct(choices.flatMap(({ [key]: schema }) => (schema ? [schema] : []))) }]),
  );
}

const distinct = (schemas: JsonSchema[]) => [
  ...new Map(schemas.map((schema) => [JSON.stringify(schema), schema])).values(),
];

function merge(base: JsonSchema, more: JsonSchema): JsonSchema {
  const properties = base.properties || more.properties ? { ...base.properties, ...more.properties } : undefined;
  const required = [...new Set([...(base.required ?? []), ...(more.required ?? [])])];
  return defined({ ...base, ...defined(more), properties, required });
}

function describe(schema: JsonSchema, ...notes: string[]): JsonSchema {
  const description = [schema.description, ...notes].filter(Boolean).join(" ");
  return description ? { ...schema, description } : schema;
}

const defined = (schema: JsonSchema): JsonSchema =>
  Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== undefined));

const aliasesBySchema = new WeakMap<JsonSchema, Map<string, string>>();

/** Gives back the author's names to the properties that `providerSchema` had to rename. */
export function withAuthorsKeys(args: JsonObject, schema: JsonSchema): JsonObject {
  const aliases = aliasesBySchema.get(schema) ?? keyAliasesIn(schema);
  aliasesBySchema.set(schema, aliases);
  const rename = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(rename);
    if (!isObject(value)) return value;
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [aliases.get(key) ?? key, rename(inner)]));
  };
  return aliases.size > 0 ? (rename(args) as JsonObject) : args;
}

function keyAliasesIn(schema: JsonSchema): Map<string, string> {
  const aliases = new Map<string, string>();
  mapSchema(schema, (node) => {
    for (const key of Object.keys(node.properties ?? {})) if (!SAFE_KEY.test(key)) aliases.set(keyAlias(key), key);
    return node;
  });
  return aliases;
}
