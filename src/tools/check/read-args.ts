import type { JsonObject } from "../json.js";
import { allowsType } from "../schema/json-schema.js";
import type { SkillSpec } from "../skill-spec.js";
import { type CheckContext, schemaOfParam } from "./check-args.js";
import { findValues, isRecognizable, type Reading, readChoice, readYesOrNo } from "./read-value.js";

const QUOTED = /"([^"]+)"|“([^”]+)”|「([^」]+)」|《([^》]+)》|(?<!\w)'([^']+)'(?!\w)/g;
const LABELLED = /(\w+)\s*[=:：]\s*("[^"]*"|[^\s,，]+)/g;

/**
 * Reads arguments out of a sentence with no model: `name=value` pairs, quoted text, enum values, dates, times,
 * patterns, numbers, and names that a parameter's `resolve` knows. It leaves out what it cannot place.
 */
export async function readArgs(
  skill: SkillSpec,
  sentence: string,
  context: CheckContext,
  params = Object.keys(skill.parameters.properties ?? {}),
): Promise<JsonObject> {
  const args: JsonObject = {};
  const open = () => params.filter((param) => !Object.hasOwn(args, param));
  let rest = sentence;

  for (const [whole, label = "", words = ""] of sentence.matchAll(LABELLED)) {
    const param = open().find((name) => name.toLowerCase() === label.toLowerCase());
    const value = param && (await readAnswer(skill, param, words.replace(/^"|"$/g, ""), context));
    if (!param || value === undefined) continue;
    args[param] = value;
    rest = rest.replace(whole, " ");
  }

  for (const [whole, ...groups] of [...rest.matchAll(QUOTED)]) {
    const param = open().find((name) => isFreeText(skill, name) && !skill.params?.[name]?.resolve);
    if (!param) break;
    args[param] = groups.find(Boolean) ?? "";
    rest = rest.replace(whole, " ");
  }

  // Numbers come last, once dates and ids have claimed their digits.
  const isText = (param: string) => allowsType(schemaOfParam(skill, param), "string");
  const claimed: Reading[] = [];
  for (const group of [open().filter(isText), open().filter((param) => !isText(param))]) {
    const text = claimed.reduce((left, { words }) => left.replace(words, " "), rest.normalize("NFKC"));
    for (const param of group) {
      const readings = await findParam(skill, param, text, context);
      const reading = readings.find(({ value }) => !claimed.some((taken) => taken.value === value));
      if (!reading) continue;
      args[param] = reading.value;
      claimed.push(reading);
    }
  }
  return args;
}

function isFreeText(skill: SkillSpec, param: string): boolean {
  const schema = schemaOfParam(skill, param);
  return !schema.enum && !isRecognizable(schema) && (schema.type === undefined || allowsType(schema, "string"));
}

async function findParam(skill: SkillSpec, param: string, text: string, context: CheckContext): Promise<Reading[]> {
  const schema = schemaOfParam(skill, param);
  const { resolve, synonyms } = skill.params?.[param] ?? {};
  if (resolve) {
    const [match, ...others] = await resolve(text, context);
    return match && others.length === 0 ? [{ value: match.value, words: match.label ?? String(match.value) }] : [];
  }
  if (!schema.enum) return isRecognizable(schema) ? findValues(text, schema, context) : [];
  const choice = readChoice(
    text,
    schema.enum.map((value) => ({ value })),
    synonyms,
  );
  return choice ? [choice] : [];
}

/** Reads words that were given for one parameter. Undefined if they hold no value of its kind. */
export async function readAnswer(
  skill: SkillSpec,
  param: string,
  words: string,
  context: CheckContext,
): Promise<JsonObject[string] | undefined> {
  const schema = schemaOfParam(skill, param);
  if (isFreeText(skill, param) || skill.params?.[param]?.resolve) return words.trim() || undefined;
  if (allowsType(schema, "boolean")) return readYesOrNo(words);
  if (allowsType(schema, "array")) return words.split(/\s*[,，、]\s*/).filter(Boolean);
  const [reading, ...others] = await findParam(skill, param, words.normalize("NFKC"), context);
  return others.length === 0 ? reading?.value : undefined;
}
