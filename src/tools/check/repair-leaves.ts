import { DateTime } from "luxon";
import type { Json, JsonObject } from "../json.js";
import { fits } from "../schema/find-problems.js";
import type { SkillSpec } from "../skill-spec.js";
import { kindOf, momentFormat } from "./kind-of.js";
import { type Leaf, leavesOf, withValue } from "./param.js";
import type { Doubt } from "./questions.js";
import { findValues, isNumeric } from "./values/find-values.js";
import type { Clock } from "./values/moments.js";
import { findNumbers, isExact, readWholeNumber } from "./values/numbers.js";
import { blank, tidy } from "./values/text.js";
import { unitsIn } from "./values/units.js";

/** Mends the values that need the user's clock or the parameter's meaning, and reports those that are ambiguous. */
export async function repairLeaves(
  skill: SkillSpec,
  sent: JsonObject,
  clock: Clock,
): Promise<{ args: JsonObject; doubts: Doubt[] }> {
  let args = sent;
  const doubts: Doubt[] = [];
  for (const leaf of leavesOf(skill, sent)) {
    const meanings = await meaningsOf(leaf, clock);
    if (meanings?.length === 1) args = withValue(args, leaf.path, meanings[0]);
    else if (meanings)
      doubts.push({
        param: leaf,
        reason: "ambiguous",
        said: leaf.value,
        choices: meanings.map((value) => ({ value })),
      });
  }
  return { args, doubts };
}

/** What a value can mean. Undefined leaves it as it is, and an empty list says that only the user can tell. */
async function meaningsOf(leaf: Leaf, clock: Clock): Promise<Json[] | undefined> {
  const { value, schema, skill } = leaf;
  if (typeof value === "number") {
    const mustBeExact = schema.type !== "number" || kindOf(leaf, value) === "identifier";
    return mustBeExact && !isExact(value) ? [] : undefined;
  }
  if (typeof value !== "string") return undefined;
  const text = tidy(value).trim();
  if (isNumeric(leaf)) return numberMeanings(text, leaf, clock);
  const format = momentFormat(leaf);
  if (!format)
    return /[！-～]/.test(value) && !leaf.settings.secret && kindOf(leaf, text) === "identifier" ? [text] : undefined;

  const isChecked = schema.format !== undefined || schema.pattern !== undefined;
  if (isChecked ? fits(value, schema, skill.parameters) : /^\d{4}-\d\d-\d\d|^\d\d:\d\d(?::\d\d)?$/.test(value))
    return undefined;
  // A day that does not exist is the model's mistake.
  if (/^\d{4}-\d\d-\d\d/.test(text) && !DateTime.fromISO(text.slice(0, 10)).isValid) return undefined;
  const [found, ...others] = await findValues(text, leaf, clock);
  // Words left over may change the meaning: "the Friday after next".
  if (!found || others.length > 0 || /[\p{L}\d]/u.test(blank(text, found).replace(/\b(?:on|at|the)\b/gi, "")))
    return undefined;
  return [found.value, ...(found.rivals ?? [])];
}

async function numberMeanings(text: string, leaf: Leaf, clock: Clock): Promise<Json[] | undefined> {
  const number = readWholeNumber(text, clock.locale);
  if (number && !isExact(number.value, text)) return [];
  if (number) return number.otherValue === undefined ? [number.value] : [number.value, number.otherValue];
  if (/^-?\d+,\d+$/.test(text)) return [];
  // "2 hours" is mended only where the parameter names a unit of time.
  const [{ start, end, unit } = { start: -1, end: -1, unit: undefined }] = findNumbers(text, clock.locale);
  const units = new Set(
    unitsIn(`${leaf.name} ${leaf.description}`).filter(({ measures }) => measures === unit?.measures),
  );
  if (start !== 0 || end !== text.length || units.size !== 1) return undefined;
  const [found] = await findValues(text, leaf, clock);
  return found && [found.value, ...(found.rivals ?? [])];
}
