import { isObject, type Json } from "../json.js";

export interface JsonSchema {
  type?: string | string[];
  title?: string;
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: boolean | JsonSchema;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  allOf?: JsonSchema[];
  enum?: Json[];
  const?: Json;
  default?: Json;
  format?: string;
  pattern?: string;
  $ref?: string;
  [keyword: string]: unknown;
}

const HOLDS_SCHEMAS = new Set([
  "items",
  "prefixItems",
  "additionalItems",
  "contains",
  "additionalProperties",
  "propertyNames",
  "anyOf",
  "oneOf",
  "allOf",
  "not",
  "if",
  "then",
  "else",
]);
const HOLDS_NAMED_SCHEMAS = new Set(["properties", "patternProperties", "dependentSchemas", "$defs", "definitions"]);

/** Copies a schema from the leaves up. `change` gets a fresh copy of each node and may edit it. */
export function mapSchema(
  schema: JsonSchema,
  change: (node: JsonSchema, path: string) => JsonSchema,
  path = "#",
): JsonSchema {
  const descend = (value: unknown, at: string): unknown => {
    if (Array.isArray(value)) return value.map((item, index) => descend(item, `${at}/${index}`));
    return isObject(value) ? mapSchema(value, change, at) : value;
  };
  const copy: JsonSchema = {};
  for (const [keyword, value] of Object.entries(schema)) {
    if (value === undefined) continue;
    if (HOLDS_SCHEMAS.has(keyword)) copy[keyword] = descend(value, `${path}/${keyword}`);
    else if (HOLDS_NAMED_SCHEMAS.has(keyword) && isObject(value)) {
      const named = Object.entries(value).map(([name, child]) => [name, descend(child, `${path}/${keyword}/${name}`)]);
      copy[keyword] = Object.fromEntries(named);
    } else copy[keyword] = value;
  }
  return change(copy, path);
}

/** Follows a local `$ref` such as `#/$defs/Room`. */
export function followRef(root: JsonSchema, ref: string): JsonSchema | undefined {
  if (ref !== "#" && !ref.startsWith("#/")) return undefined;
  let node: unknown = root;
  for (const step of ref.split("/").slice(1)) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    node = typeof node === "object" && node !== null ? (node as Record<string, unknown>)[key] : undefined;
  }
  return isObject(node) ? node : undefined;
}

/** Looks through `$ref`, `allOf` and an "or null" wrapper to the schema that describes the value. */
export function unwrapSchema(schema: JsonSchema, root: JsonSchema, depth = 0): JsonSchema {
  const { $ref, allOf = [], ...own } = schema;
  const union = own.anyOf ? "anyOf" : "oneOf";
  const [only, ...others] = own[union]?.filter((branch) => branch.type !== "null") ?? [];
  const parts = [...($ref ? [followRef(root, $ref) ?? {}] : []), ...allOf];
  if (only && others.length === 0) {
    parts.push(only);
    delete own[union];
  }
  if (parts.length === 0 || depth > MAX_REF_DEPTH) return schema;
  return [...parts.map((part) => unwrapSchema(part, root, depth + 1)), own].reduce(mergeSchemas);
}
const MAX_REF_DEPTH = 16;

export function mergeSchemas(base: JsonSchema, over: JsonSchema): JsonSchema {
  const merged = { ...base, ...over };
  if (base.properties && over.properties) merged.properties = { ...base.properties, ...over.properties };
  if (base.required && over.required) merged.required = [...base.required, ...over.required];
  return merged;
}

/** The schema of one key or item of a value. Undefined for a key that the schema does not describe. */
export function childSchema(schema: JsonSchema, key: string): JsonSchema | undefined {
  const { properties, items, prefixItems, patternProperties = {}, additionalProperties } = schema;
  if (properties && Object.hasOwn(properties, key)) return isObject(properties[key]) ? properties[key] : {};
  const tuple = prefixItems ?? items;
  const item = Array.isArray(tuple) ? (tuple[Number(key)] ?? items) : items;
  if (isObject(item)) return item;
  const matching = Object.entries(patternProperties as Record<string, JsonSchema>).find(([pattern]) =>
    new RegExp(pattern, "u").test(key),
  );
  return matching?.[1] ?? (additionalProperties === true ? {} : additionalProperties || undefined);
}

/** The values that a schema lists, by `enum`, `const` or a union of those. */
export function optionsOf(schema: JsonSchema): Json[] | undefined {
  if (schema.const !== undefined) return [schema.const];
  const branches = (schema.anyOf ?? schema.oneOf)?.filter(({ type }) => type !== "null").map(optionsOf);
  const options = schema.enum ?? (branches?.every(Boolean) ? branches.flatMap((own) => own ?? []) : undefined);
  return options?.length ? options.filter((option) => option !== null) : undefined;
}

export function allowsType(schema: JsonSchema, type: string): boolean {
  return Array.isArray(schema.type) ? schema.type.includes(type) : schema.type === type;
}
