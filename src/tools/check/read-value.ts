import { DateTime } from "luxon";
import type { Json } from "../json.js";
import { allowsType, type JsonSchema } from "../schema/json-schema.js";
import type { CheckContext } from "./check-args.js";
import type { Choice } from "./question.js";

/** A value, and the words that gave it. */
export interface Reading {
  value: Json;
  words: string;
}

const YES =
  /^(y|yes|yeah|yep|ok|okay|sure|true|confirm|go ahead|do it|是|是的|好|好的|对|确认|确定|可以)([\s,]+(please|thanks|do it|go ahead))?[.!。]*$/i;
const NO = /^(n|no|nope|false|否|不|不是|不要|不用|不行)([\s,]+thanks)?[.!。]*$/i;

export function readYesOrNo(text: string): boolean | undefined {
  const words = text.normalize("NFKC").trim();
  if (YES.test(words)) return true;
  return NO.test(words) ? false : undefined;
}

/** Whether `phrase` stands in `text` as whole words. Chinese has no spaces, so there any position counts. */
export function mentions(text: string, phrase: string): boolean {
  const literal = phrase.replace(/[.*+?^${}()|[\]\\]/g, "\\$&").replaceAll("_", "[_ ]");
  return phrase !== "" && new RegExp(`(?<![a-z0-9])${literal}(?![a-z0-9])`, "i").test(text);
}

/** The one choice that the words name, by its value, its label or a synonym. */
export function readChoice(
  text: string,
  choices: readonly Choice[],
  synonyms: Record<string, readonly string[]> = {},
): Reading | undefined {
  const named = choices.flatMap(({ value, label }) => {
    const words = [String(value), label ?? "", ...(synonyms[String(value)] ?? [])].find((name) => mentions(text, name));
    return words ? [{ value, words }] : [];
  });
  // "In progress" also mentions "progress"; the longer name is the one meant.
  const distinct = named.filter(
    ({ words }) => !named.some((other) => other.words !== words && mentions(other.words, words)),
  );
  return distinct.length === 1 ? distinct[0] : undefined;
}

const isTime = ({ format, pattern }: JsonSchema) =>
  format === "time" ||
  (pattern !== undefined && new RegExp(pattern, "u").test("16:30") && !new RegExp(pattern, "u").test("1630"));

/** Whether the schema says enough about a value for it to be recognised inside a sentence. */
export function isRecognizable(schema: JsonSchema): boolean {
  return Boolean(schema.format || schema.pattern) || allowsType(schema, "number") || allowsType(schema, "integer");
}

/** Every value of the schema's kind in the text, in order. */
export async function findValues(text: string, schema: JsonSchema, context: CheckContext): Promise<Reading[]> {
  if (schema.format === "date") return findMoments(text, "yyyy-MM-dd", context);
  if (schema.format === "date-time") return findMoments(text, "yyyy-MM-dd'T'HH:mm:ssZZ", context);
  if (isTime(schema)) return findMoments(text, "HH:mm", context);
  const words = text.match(/[\w@+/:.-]*\w/g) ?? [];
  const { pattern } = schema;
  if (pattern) {
    const whole = new RegExp(`^(?:${pattern})$`, "u");
    return words.flatMap((word) =>
      [word, word.toUpperCase()]
        .filter((form) => whole.test(form))
        .slice(0, 1)
        .map((value) => ({ value, words: word })),
    );
  }
  if (schema.format === "email")
    return words.filter((word) => word.includes("@")).map((word) => ({ value: word, words: word }));
  if (allowsType(schema, "string")) return [];
  return words.filter((word) => /^-?\d+(\.\d+)?$/.test(word)).map((word) => ({ value: Number(word), words: word }));
}

async function findMoments(
  text: string,
  format: string,
  { now = new Date(), timeZone }: CheckContext,
): Promise<Reading[]> {
  const chrono = await import("chrono-node");
  const parser = /\p{Script=Han}/u.test(text) ? chrono.zh.hans : chrono.en;
  const reference = { instant: now, timezone: DateTime.fromJSDate(now, { zone: timeZone }).offset };
  return parser.parse(text, reference, { forwardDate: true }).flatMap(({ start, end, text: words }) =>
    [start, end].flatMap((moment) => {
      if (!moment) return [];
      const wasSaid = format.includes("HH")
        ? moment.isCertain("hour")
        : moment.isCertain("day") || moment.isCertain("weekday");
      // In "下午两点到四点" the afternoon is said once, for both ends.
      const hours = moment.date() < start.date() ? 12 : 0;
      const value = DateTime.fromJSDate(moment.date(), { zone: timeZone }).plus({ hours }).toFormat(format);
      return wasSaid ? [{ value, words }] : [];
    }),
  );
}
