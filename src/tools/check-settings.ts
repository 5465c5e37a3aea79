import type { ParamSettings } from "./check/argument-settings.js";
import { CALLER_FIELDS } from "./check/hidden.js";
import { SkillDefinitionError } from "./definition-error.js";
import { checkExecutionSettings } from "./run/check-execution-settings.js";
import { childSchema, type JsonSchema, unwrapSchema } from "./schema/json-schema.js";
import type { SkillSettings, SkillSpec } from "./skill-spec.js";
import { suggestion } from "./spelling.js";

const SETTINGS: Record<keyof SkillSettings, true> = {
  description: true,
  domain: true,
  whenToUse: true,
  whenNotToUse: true,
  examples: true,
  searchText: true,
  tags: true,
  version: true,
  status: true,
  canaryShare: true,
  archivedReason: true,
  replacedBy: true,
  effect: true,
  params: true,
  requires: true,
  roles: true,
  idempotent: true,
  timeoutMs: true,
  retries: true,
  fallbacks: true,
  reconcile: true,
  approval: true,
  rateLimit: true,
};
/** What a spec holds beside its author's settings. */
const PARTS = ["name", "parameters", "zodSchema", "gateway", "run", "parse", "runWith", "loadCode"];

/** Refuses settings that the type checker cannot see: JavaScript callers', and names of parameters. */
export function checkSettings(spec: SkillSpec): SkillSpec {
  const refuse = (problem: string) => new SkillDefinitionError(String(spec.name), problem);
  if (typeof spec.name !== "string" || spec.name.trim() === "") throw refuse("give it a name that is not empty.");
  // A misspelt `approval` or `roles` must not pass in silence.
  const stray = Object.keys(spec).find((key) => !Object.hasOwn(SETTINGS, key) && !PARTS.includes(key));
  if (stray) throw refuse(`"${stray}" is not a setting. ${suggestion(stray, [...Object.keys(SETTINGS), "schema"])}`);
  if (spec.effect !== "read" && spec.effect !== "write") throw refuse('set effect to "read" or "write".');
  for (const list of ["examples", "tags", "roles", "requires"] as const) {
    if (spec[list] !== undefined && !Array.isArray(spec[list])) throw refuse(`write ${list} as a list of strings.`);
  }
  if (spec.requires?.includes(spec.name)) throw refuse("requires names the skill itself, so it could never run.");
  checkExecutionSettings(spec);
  const declared = Object.keys(spec.parameters.properties ?? {});
  for (const [param, settings] of Object.entries(spec.params ?? {})) {
    if (!declared.includes(param) && !declared.includes(param.split(".")[0] ?? "")) {
      throw refuse(`params names "${param}", which is not in its schema. Use one of: ${declared.join(", ")}.`);
    }
    const problem = problemWith(settings, param, spec);
    if (problem) throw refuse(`params.${param}: ${problem}`);
  }
  return spec;
}

const PARAM_SETTINGS = ["source", "synonyms", "resolve", "question", "secret", "hidden"];
const SOURCES = ["conversation", "user", "model"];

/** A misspelt setting would switch a safeguard off in silence. */
function problemWith(settings: ParamSettings, param: string, { parameters }: SkillSpec): string | undefined {
  const { source, hidden, resolve, synonyms = {} } = settings;
  const stray = Object.keys(settings).find((key) => !PARAM_SETTINGS.includes(key));
  if (stray) return `"${stray}" is not a setting. Use one of: ${PARAM_SETTINGS.join(", ")}.`;
  if (source !== undefined && !SOURCES.includes(source)) return `set source to one of: ${SOURCES.join(", ")}.`;
  if (resolve !== undefined && typeof resolve !== "function") return "resolve must be a function.";
  if (!Object.values(synonyms).every(Array.isArray)) return "give each value's synonyms as a list.";
  if (typeof hidden === "string" && !Object.hasOwn(CALLER_FIELDS, hidden)) {
    return `set hidden to true, a function, or one of: ${Object.keys(CALLER_FIELDS).join(", ")}.`;
  }
  if (Object.hasOwn(parameters.properties ?? {}, param)) return undefined;
  if (hidden) return "only a top-level parameter can be hidden.";
  return declares(parameters, param.split("."), parameters) ? undefined : "the schema has no such nested parameter.";
}

function declares(wrapped: JsonSchema, keys: string[], root: JsonSchema): boolean {
  const [key, ...deeper] = keys;
  if (key === undefined) return true;
  const schema = unwrapSchema(wrapped, root);
  const inner = schema.items ? [schema.items] : (schema.anyOf ?? schema.oneOf);
  if (inner) return inner.some((one) => declares(one, keys, root));
  const child = childSchema(schema, key);
  return child ? declares(child, deeper, root) : !schema.properties;
}
