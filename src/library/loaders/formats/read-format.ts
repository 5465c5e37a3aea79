import { z } from "zod/v4";
import { isObject } from "../../../tools/json.js";
import type { JsonSchema } from "../../../tools/schema/json-schema.js";
import { fold, nearMiss, snakeCase, suggestion } from "../../../tools/spelling.js";
import type { Path, SourceDocument } from "../files/source-document.js";

/** Left empty, these would switch a safeguard off in silence. Any other empty key counts as absent. */
const GUARDS = new Set(["roles", "approval", "requires", "secret", "hidden", "source", "rateLimit", "status"]);
const BOOLEANS = new Map(Object.entries({ true: true, yes: true, on: true, false: false, no: false, off: false }));
const KINDS: Record<string, string> = {
  string: "text",
  number: "a number",
  integer: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "keys with values",
};

export const CHINESE_COMMA = 'holds a Chinese comma. Separate items with ", ".';

const shapes = new WeakMap<z.ZodType, JsonSchema>();

/**
 * Reads a value as people type it: keys and choices in any letter case, `yes` for true, one item for a list.
 * It reports each problem at its line and leaves that part out, so the result may lack required keys.
 */
export function readFormat<Format extends z.ZodType>(
  format: Format,
  document: SourceDocument,
  { value = document.value, path = [] }: { value?: unknown; path?: Path } = {},
): Partial<z.infer<Format>> {
  const shape = shapes.get(format) ?? (z.toJSONSchema(format) as JsonSchema);
  shapes.set(format, shape);
  return read(value, shape, path, document) ?? {};
}

function read(value: unknown, shape: JsonSchema, path: Path, document: SourceDocument): unknown {
  const refuse = (problem: string) => void document.report(path, `${labelOf(path)} ${problem}`);
  if (value === null) return refuse("has no value. Give it one, or remove it.");
  const branches = branchesOf(shape);
  const branch = branches.find((one) => fits(value, one)) ?? branches.find((one) => converts(value, one));
  if (!branch) {
    const kinds = new Set(branches.map(({ type }) => KINDS[String(type)]));
    const hint = kinds.has("text") && isObject(value) ? ' Put a text that holds ": " in quotes.' : "";
    return refuse(`must be ${[...kinds].join(", or ")}.${hint}`);
  }
  if (branch.type === "object") return readObject(value as Record<string, unknown>, branch, path, document);
  if (branch.type === "array") {
    if (typeof value === "string" && /[,，、;]/.test(value)) return refuse("must be a list, such as [one, two].");
    const items = Array.isArray(value)
      ? value.map((item, at) => read(item, branch.items ?? {}, [...path, at], document))
      : [read(value, branch.items ?? {}, path, document)];
    return items.includes(undefined) ? undefined : items;
  }
  if (branch.type === "boolean") return BOOLEANS.get(fold(String(value)));
  if (branch.type === "number" || branch.type === "integer") {
    if (Number(value) < Number(branch.minimum)) return refuse(`must be at least ${branch.minimum}.`);
    return Number(value) > Number(branch.maximum) ? refuse(`must be at most ${branch.maximum}.`) : Number(value);
  }
  if (branch.type !== "string") return value;
  const text = (typeof value === "string" ? value : (document.textOf(path) ?? String(value))).trim();
  if (branch.enum) {
    const choices = branch.enum.map(String);
    const choice = choices.find((one) => fold(one) === fold(text));
    return choice ?? refuse(`cannot be "${text}". ${suggestion(text, choices)}`);
  }
  if (text === "" && branch.minLength) return refuse("is empty.");
  if (branch.pattern && !new RegExp(branch.pattern).test(text)) return refuse(CHINESE_COMMA);
  const length = branch.maxLength ? [...text].length : 0;
  if (length > Number(branch.maxLength)) return refuse(`has ${length} characters. The limit is ${branch.maxLength}.`);
  return text;
}

function branchesOf(shape: JsonSchema): JsonSchema[] {
  if (Array.isArray(shape.type)) return shape.type.map((type) => ({ ...shape, type }));
  return shape.anyOf?.flatMap(branchesOf) ?? [shape];
}

function fits(value: unknown, { type, required = [], properties, passThrough }: JsonSchema): boolean {
  if (type === "array") return Array.isArray(value);
  if (type === "integer") return Number.isInteger(value);
  if (type === "number") return Number.isFinite(value);
  if (type === "boolean") return typeof value !== "object" && BOOLEANS.has(fold(String(value)));
  if (type !== "object") return type === undefined || typeof value === type;
  if (!isObject(value)) return false;
  const holds = (key: string) => key in value && [undefined, value[key]].includes(properties?.[key]?.const);
  return !passThrough || required.every(holds);
}

function converts(value: unknown, { type, items }: JsonSchema): boolean {
  if (typeof value === "object") return false;
  if (type === "number" || type === "integer")
    return /^-?\d+(\.\d+)?$/.test(`${value}`) && fits(Number(value), { type });
  return type === "string" || (type === "array" && items?.type !== "object");
}

const keysByFold = new WeakMap<JsonSchema, Map<string, string>>();

function readObject(given: Record<string, unknown>, shape: JsonSchema, path: Path, document: SourceDocument) {
  if (shape.passThrough) return given;
  const { properties = {}, additionalProperties: others, required = [] } = shape;
  const known = keysByFold.get(shape) ?? new Map(Object.keys(properties).map((key) => [fold(key), key]));
  keysByFold.set(shape, known);
  const result = new Map<string, unknown>();
  const misspelt = new Set<string | undefined>();

  for (const [written, value] of Object.entries(given)) {
    const at = [...path, written];
    const key = known.get(fold(written));
    if (key && result.has(key)) document.report(at, `"${written}" is given twice. Remove one.`);
    else if (key) {
      if (value !== null || GUARDS.has(key)) result.set(key, read(value, properties[key] ?? {}, at, document));
    } else if (known.size === 0) result.set(written, read(value, isObject(others) ? others : {}, at, document));
    else {
      const names = Object.keys(properties).map(snakeCase);
      const meant = nearMiss(written, names);
      // A format that others extend may hold their keys, but not a slip for one of ours.
      if (others !== false && !meant) continue;
      misspelt.add(meant);
      // In { a: one, two }, the comma makes "two" a key with no value.
      const advice = value === null && !meant ? "Put a text that holds a comma in quotes." : suggestion(written, names);
      document.report(at, `Unknown key "${written}". ${advice}`);
    }
  }
  for (const key of required) {
    if (!result.has(key) && !misspelt.has(snakeCase(key))) document.report(path, `"${snakeCase(key)}" is missing.`);
  }
  if (path.length > 0 && required.some((key) => result.get(key) === undefined)) return undefined;
  return Object.fromEntries([...result].filter(([, value]) => value !== undefined));
}

function labelOf(path: Path): string {
  const key = path.findLast((step) => typeof step === "string");
  if (key === undefined) return path.length > 0 ? "This entry" : "The content";
  return typeof path.at(-1) === "number" ? `An item of "${key}"` : `"${key}"`;
}
