import { dereference, type OutputUnit, type Schema, validate } from "@cfworker/json-schema";
import { interopSafeParseAsync } from "@langchain/core/utils/types";
import type { SkillSpec } from "../skill-spec.js";
import type { JsonSchema } from "./json-schema.js";

export interface Problem {
  path: string[];
  kind: "missing" | "invalid";
  message: string;
}

const lookups = new WeakMap<JsonSchema, ReturnType<typeof dereference>>();
/** These only say that something beneath them failed. */
const WRAPPERS = new Set(["properties", "items", "prefixItems", "additionalProperties", "$ref", "allOf"]);

/** Checks a value with zod where the author wrote zod, and against the JSON Schema otherwise. */
export async function findProblems(
  value: unknown,
  { parameters, zodSchema }: Pick<SkillSpec, "parameters" | "zodSchema">,
): Promise<Problem[]> {
  if (!zodSchema) return findSchemaProblems(value, parameters);
  const parsed = await interopSafeParseAsync(zodSchema, value);
  if (parsed.success) return [];
  return parsed.error.issues.map((issue) => {
    const path = issue.path.map(String);
    return { path, kind: valueAt(value, path) === undefined ? "missing" : "invalid", message: issue.message };
  });
}

function validateIn(root: JsonSchema, schema: JsonSchema, value: unknown) {
  const lookup = lookups.get(root) ?? dereference(root as Schema);
  lookups.set(root, lookup);
  return validate(value, schema as Schema, "2019-09", lookup, false);
}

/** Whether a value passes one part of a schema. */
export function fits(value: unknown, part: JsonSchema, root: JsonSchema): boolean {
  return validateIn(root, part, value).valid;
}

function findSchemaProblems(value: unknown, schema: JsonSchema): Problem[] {
  return validateIn(schema, schema, value)
    .errors.filter((error) => !WRAPPERS.has(error.keyword) && !/\/(anyOf|oneOf)\/\d+\//.test(error.keywordLocation))
    .map(toProblem);
}

function toProblem({ keyword, instanceLocation, error }: OutputUnit): Problem {
  const path = instanceLocation
    .split("/")
    .slice(1)
    .map((step) => decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
  const missing = keyword === "required" ? /property "(.*)"\.$/s.exec(error)?.[1] : undefined;
  if (missing === undefined) return { path, kind: "invalid", message: error };
  return { path: [...path, missing], kind: "missing", message: "A value is required." };
}

export function valueAt(value: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (inner, key) =>
      typeof inner === "object" && inner !== null && Object.hasOwn(inner, key)
        ? (inner as Record<string, unknown>)[key]
        : undefined,
    value,
  );
}

export function describeProblems(problems: readonly Problem[]): string {
  return problems
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join(" ");
}
