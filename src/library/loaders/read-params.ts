import type { CallerField, ParamSettings } from "../../tools/check/argument-settings.js";
import { CALLER_FIELDS } from "../../tools/check/hidden.js";
import { isObject } from "../../tools/json.js";
import { type JsonSchema, mapSchema } from "../../tools/schema/json-schema.js";
import { readSchema } from "../../tools/schema/read-schema.js";
import { fold, suggestion } from "../../tools/spelling.js";
import type { Path, SourceDocument } from "./files/source-document.js";
import { type Manifest, PARAM_TYPES, type Param, paramSettingKeys } from "./formats/manifest-format.js";
import { type NamedEntry, namedEntries } from "./formats/named-entries.js";
import { CHINESE_COMMA } from "./formats/read-format.js";
import type { LazyCode } from "./lazy-code.js";
import { messageOf } from "./load-error.js";

const KEYWORDS = `type enum const default title description examples example deprecated readOnly writeOnly nullable
  format pattern minLength maxLength contentEncoding contentMediaType contentSchema minimum maximum exclusiveMinimum
  exclusiveMaximum multipleOf items prefixItems additionalItems unevaluatedItems contains minContains maxContains
  minItems maxItems uniqueItems properties required additionalProperties patternProperties unevaluatedProperties
  propertyNames minProperties maxProperties dependencies dependentRequired dependentSchemas definitions anyOf oneOf
  allOf not if then else discriminator`.split(/\s+/);

/** A manifest's arguments, in whichever form they are written, as `defineSkill` takes them. */
export function readParams({ input, params, schema }: Manifest, document: SourceDocument, code: LazyCode) {
  const paramsIsSchema = isObject(params) && (params.type === "object" || "properties" in params);
  const [whole, rival] = Object.entries({ schema, input, params: paramsIsSchema && params }).filter(([, value]) =>
    isObject(value),
  );
  if (whole && rival) document.report([rival[0]], `"${whole[0]}" holds a JSON Schema already. Keep one of the two.`);
  const entries = paramsIsSchema ? [] : namedEntries(params as Record<string, Param>, "params", document);

  const properties = new Map<string, JsonSchema>();
  const settings = new Map<string, ParamSettings>();
  for (const named of entries) {
    const { source, synonyms, resolve, question, secret, hidden, ...shape } = named.entry;
    const own = { source, synonyms, question, secret, ...readFunctions(named, code) };
    const given = Object.entries(own).filter(([, value]) => value !== undefined);
    if (given.length > 0) settings.set(named.name, Object.fromEntries(given));
    const [shapeKey] = Object.keys(shape);
    const isNested = entries.some(({ name }) => named.name.startsWith(`${name}.`));
    if (!whole && !isNested) properties.set(named.name, toProperty(shape, named.path, document));
    else if (shapeKey) document.report([...named.path, shapeKey], `Put "${shapeKey}" in the JSON Schema.`);
  }
  const required = entries.filter(({ entry }) => entry.required).map(({ name }) => name);
  const parameters = whole
    ? checkSchema(whole[1] as JsonSchema, [whole[0]], document)
    : { type: "object", properties: Object.fromEntries(properties), ...(required.length > 0 && { required }) };
  return {
    schema: typeof input === "string" ? { ...parameters, description: input } : parameters,
    params: settings.size > 0 ? Object.fromEntries(settings) : undefined,
  };
}

function readFunctions({ entry: { resolve, hidden }, path }: NamedEntry<Param>, code: LazyCode): ParamSettings {
  const settings: ParamSettings = {};
  if (resolve) settings.resolve = code.function(resolve === true ? "resolve" : resolve, [...path, "resolve"]);
  if (hidden === true) settings.hidden = true;
  else if (hidden) {
    const field = (Object.keys(CALLER_FIELDS) as CallerField[]).find((name) => fold(name) === fold(hidden));
    settings.hidden = field ?? code.function<() => unknown>(hidden, [...path, "hidden"]);
  }
  return settings;
}

function toProperty({ type, required: _, items, ...keywords }: Param, path: Path, document: SourceDocument) {
  const sample = keywords.enum?.[0] ?? keywords.default ?? "";
  const implied = items || Array.isArray(sample) ? "array" : keywords.properties ? "object" : typeof sample;
  const property = { ...PARAM_TYPES[type ?? implied], ...keywords } as JsonSchema;
  if (items) property.items = (typeof items === "string" ? PARAM_TYPES[items] : items) as JsonSchema;
  if (keywords.enum?.length === 1 && /[，、]/.test(String(sample))) {
    document.report([...path, "enum"], `"enum" ${CHINESE_COMMA}`);
  }
  if (property.type === "string") {
    // YAML reads an unquoted 007 as a number.
    const asText = (value: unknown, ...at: Path) =>
      typeof value === "string" ? value : (document.textOf([...path, ...at]) ?? String(value));
    if (property.enum) property.enum = property.enum.map((value, at) => asText(value, "enum", at));
    if ("default" in property) property.default = asText(property.default, "default");
  }
  if (property.type === "array" && property.enum && !property.enum.some(Array.isArray)) {
    property.items = { ...property.items, enum: property.enum };
    delete property.enum;
  }
  return checkSchema(property, path, document);
}

/** Validators skip a keyword that they do not know, so a misspelt `required` would pass in silence. */
export function checkSchema(schema: JsonSchema, path: Path, document: SourceDocument): JsonSchema {
  const pathOf = (pointer = "#") => [...path, ...pointer.split("/").slice(1)];
  mapSchema(schema, (node, pointer) => {
    for (const key of Object.keys(node).filter((one) => !KEYWORDS.includes(one) && !/^(\$|x-)/.test(one))) {
      const advice = key in paramSettingKeys ? 'Put this setting under "params".' : suggestion(key, KEYWORDS);
      document.report([...pathOf(pointer), key], `"${key}" is not a JSON Schema keyword. ${advice}`);
    }
    return node;
  });
  try {
    readSchema(schema, "");
    return schema;
  } catch (error) {
    const cause = messageOf(error).replace(/^.*?cannot be used\. /, "");
    document.report(pathOf(/^#\S*/.exec(cause)?.[0]), cause.replace(/^# /, "The schema "));
    return {};
  }
}
