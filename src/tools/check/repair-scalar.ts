import type { Json } from "../json.js";
import { allowsType, type JsonSchema, optionsOf } from "../schema/json-schema.js";
import { type Synonyms, synonymsOf } from "./values/choices.js";
import { isExact, readWholeNumber } from "./values/numbers.js";
import { standardNames } from "./values/standard-names.js";
import { fold, tidy } from "./values/text.js";

const BOOLEANS = new Map([
  ...["true", "yes", "1", "是"].map((word) => [word, true] as const),
  ...["false", "no", "0", "否"].map((word) => [word, false] as const),
]);

/** Other ways to write a value that its schema refused. Each means the same as the value. */
export function repairScalar(
  value: string | number | boolean,
  schema: JsonSchema,
  synonyms?: Synonyms,
  locale?: string,
): Json[] {
  if (typeof value === "number" && !isExact(value)) return [];
  const text = tidy(String(value)).trim();
  const forms: Json[] = [];
  const options = optionsOf(schema) ?? [];
  const plain = (words: Json) =>
    fold(String(words))
      .trim()
      .replace(/(?<=.)[\s_-]+/g, " ");
  for (const namesOf of [
    (option: Json) => [option],
    (option: Json) => synonymsOf(option, synonyms),
    (option: Json) => standardNames(String(option)),
  ]) {
    const named = options.filter((option) => namesOf(option).some((name) => plain(name) === plain(text)));
    if (named.length > 1) return [];
    forms.push(...named);
  }
  const number = typeof value === "string" ? readWholeNumber(text, locale) : undefined;
  if (number && number.otherValue === undefined && isExact(number.value, text)) forms.push(number.value);
  const flag = BOOLEANS.get(text.toLowerCase());
  if (flag !== undefined && allowsType(schema, "boolean")) forms.push(flag);
  if (typeof value !== "boolean") forms.push(text);
  return forms;
}
