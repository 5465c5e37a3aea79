import { optionsOf } from "../../schema/json-schema.js";
import type { CheckContext } from "../check-context.js";
import type { Kind } from "../kind-of.js";
import { type Leaf, paramAt, valueAt } from "../param.js";
import type { Resolved } from "../question.js";
import { synonymsOf } from "../values/choices.js";
import { escapeRegExp } from "../values/text.js";
import { asChoice, byLegend } from "./match-choice.js";
import { asMoment } from "./match-moment.js";
import { asAmount } from "./match-number.js";
import { asName, asWords, exactly, significant, type Test } from "./match-text.js";
import { isLocator, type Passage } from "./passage.js";

/** Whether a value has a source among the passages or in the schema. */
export async function isTraced(
  leaf: Leaf,
  kind: Kind,
  passages: readonly Passage[],
  resolved: readonly Resolved[],
  context: CheckContext,
): Promise<boolean> {
  if (isDefault(leaf)) return true;
  // "Where is my order" gives no order whose id is "order".
  const isOwnName =
    kind !== "choice" &&
    /\p{L}/u.test(String(leaf.value)) &&
    significant(String(leaf.value)).every((stem) => stem === "my" || significant(leaf.name).includes(stem));
  if (isOwnName && String(leaf.value).length > 1) return false;
  const names = resolved
    .filter(({ value }) => value === leaf.value)
    .flatMap(({ said, label }) => [said, label ?? []].flat());
  const aliases = [...names.map(exactly), ...synonymsOf(leaf.value, leaf.settings.synonyms).map(asWords)];
  const holds = (test: Test) => holdsIn(passages, test);
  for (const parts of [
    ...(await readingsOf(leaf, kind, context)),
    ...aliases.map((test) => [test]),
    [byLegend(leaf)],
  ]) {
    if (!(await Promise.all(parts.map(holds))).includes(false)) return true;
  }
  return false;
}

async function holdsIn(passages: readonly Passage[], test: Test): Promise<boolean> {
  for (const passage of passages) {
    if (passage.text === "" || !(await test(passage))) continue;
    const isEcho = passage.from === "result" && passage.prompt && (await test(passage.prompt));
    if (!isEcho) return true;
  }
  return false;
}

/** The ways in which a value can have been given. Each is a list of tests that must all pass. */
async function readingsOf(leaf: Leaf, kind: Kind, context: CheckContext): Promise<Test[][]> {
  const text = String(leaf.value);
  switch (kind) {
    case "amount":
      return [[asAmount(leaf)]];
    case "date":
      return [
        ...(await asMoment(leaf, context)),
        ...(/^\d\d:\d\d/.test(text) ? [] : [[exactly(text)]]),
        ...(/[:/-]/.test(text) ? [] : [[asName(text, leaf)]]),
      ];
    case "identifier":
      return [[exactly(text)], ...(/^[1-9]\d?$/.test(text) ? [[inWords(Number(text))]] : [])];
    case "recipient":
      return [[exactly(text)], text.split(/[,;]/).map((one) => (/[@\d]/.test(one) ? exactly(one) : asWords(one)))];
    case "choice":
      return [[asChoice(leaf)]];
    case "flag":
      // Words cannot show which way a flag was meant, only that it was brought up.
      return [[({ stems }) => significant(leaf.name).some((stem) => stems.has(stem))]];
    case "name":
      if (/^[!-~]+$/.test(text) && (isLocator(text) || /^[a-z.].*\//.test(text))) return [[exactly(text)]];
      return [
        [exactly(text)],
        [asName(text, leaf)],
        ...(/[,，、]/.test(text) ? [text.split(/\s*[,，、]\s*/).map((one) => asName(one, leaf))] : []),
      ];
    case "prose":
      return [[asWords(text)], [exactly(text)]];
  }
}

/** "Room three" and "三号". */
function inWords(wanted: number): Test {
  return ({ numbers, text, from }) =>
    from === "user" &&
    numbers.some(
      ({ value, start, end, unit }) =>
        value === wanted &&
        !unit &&
        !/\d/.test(text.slice(start, end)) &&
        (/\b(?:number|no\.|id|room) $/i.test(text.slice(0, start)) || text[end] === "号"),
    );
}

/** The schema's own value: its default, one that its description calls the default, or the only one it allows. */
function isDefault(leaf: Leaf): boolean {
  const { value, schema, path, description, skill } = leaf;
  if (optionsOf(schema)?.length === 1) return true;
  // These fill a field and choose nothing.
  if (
    !leaf.isRequired &&
    /^(?:any|none|don'?t ?care)$/i.test(String(value)) &&
    JSON.stringify(schema).includes(String(value))
  )
    return true;
  const inOuterDefault = (depth: number) =>
    valueAt(paramAt(skill, path.slice(0, depth)).schema.default, path.slice(depth)) === value;
  if (schema.default === value || path.some((_, depth) => depth > 0 && inOuterDefault(depth))) return true;
  if (!description.toLowerCase().includes(String(value).toLowerCase())) return false;
  const written = `['"‘“]?${escapeRegExp(String(value))}(?:\\.0+)?['"’”]?(?![\\w-]|\\.\\d)`;
  return (
    /default|默认/i.test(description) &&
    value !== "" &&
    new RegExp(
      `(?:defaults?(?: value)?(?: is| to|:|,)?(?: set to)? |默认值?[为是]?[:：]? ?)${written}|(?<![\\w.])${written} (?:by|is the|as the|\\()\\s?default`,
      "i",
    ).test(description)
  );
}
