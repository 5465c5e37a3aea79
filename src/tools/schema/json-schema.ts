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

/** Looks through a `$ref` and an "or null" wrapper to the schema that describes the value. */
export function unwrapSchema(schema: JsonSchema, root: JsonSchema): JsonSchema {
  const { $ref, anyOf, ...own } = schema;
  if ($ref) return { ...followRef(root, $ref), ...own };
  const [only, ...others] = anyOf?.filter((branch) => branch.type !== "null") ?? [];
  return only && others.length === 0 ? { ...unwrapSchema(only, root), ...own } : schema;
}

export function allowsType(schema: JsonSchema, type: string): boolean {
  return Array.isArray(schema.type) ? schema.type.includes(type) : schema.type === type;
}
