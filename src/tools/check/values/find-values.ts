import { DateTime } from "luxon";
import { allowsType, optionsOf } from "../../schema/json-schema.js";
import { momentFormat } from "../kind-of.js";
import type { Param } from "../param.js";
import { findOptions, type Reading } from "./choices.js";
import { type Clock, findMoments, type Moment } from "./moments.js";
import { findNumbers, isExact, type Quantity } from "./numbers.js";
import { spanOf } from "./text.js";
import { convert, unitsIn } from "./units.js";

/** A reading, with the other values that the same words could mean. */
export interface Found extends Reading {
  rivals?: Reading["value"][];
  /** The words that a `resolve` matched. */
  said?: string;
}

export const isNumeric = ({ schema }: Param) =>
  !allowsType(schema, "string") && (allowsType(schema, "number") || allowsType(schema, "integer"));

/** Whether the schema says enough about a value for it to be recognised inside a sentence. */
export function isRecognizable(param: Param): boolean {
  const { format, pattern } = param.schema;
  const isCode =
    pattern !== undefined && !new RegExp(pattern, "u").test("two words") && !new RegExp(pattern, "u").test("word");
  return Boolean(
    optionsOf(param.schema) || momentFormat(param) || isNumeric(param) || isCode || (format && format in TOKENS),
  );
}

const TOKENS: Record<string, RegExp> = { email: /^[^@]+@[^@]+\.\w+$/, uri: /^\w+:\/\//, uuid: /^[\da-f-]{36}$/i };

/** Every value of the parameter's sort in a tidy text, in order. */
export async function findValues(text: string, param: Param, clock: Clock): Promise<Found[]> {
  const { schema } = param;
  if (optionsOf(schema) && !isNumeric(param)) return findOptions(text, param);
  const format = momentFormat(param);
  if (format)
    return joined(await findMoments(text, clock), format).flatMap((moment) =>
      asFound(moment, written(moment, format, clock)),
    );
  if (isNumeric(param)) {
    return findNumbers(text, clock.locale)
      .filter(({ role, value, start, end }) => !role && isExact(value, text.slice(start, end)))
      .flatMap((quantity) => {
        const { value, otherValue } = quantity;
        const readings = [value, otherValue ?? []]
          .flat()
          .map((one) => inUnitsOf(param, { ...quantity, value: one })[0] ?? one);
        return asFound(
          quantity,
          readings.filter((one) => !allowsType(schema, "integer") || Number.isInteger(one)),
        );
      });
  }
  const shape = TOKENS[schema.format ?? ""] ?? new RegExp(`^(?:${schema.pattern})$`, "u");
  return [...text.matchAll(/[\w@+#][\w@+/:.?=&%#~-]*(?<=[\w/])/g)].flatMap((match) =>
    asFound(spanOf(match), [match[0], match[0].toUpperCase()].filter((form) => shape.test(form)).slice(0, 1)),
  );
}

function asFound({ start, end }: Pick<Reading, "start" | "end">, [value, ...rivals]: Reading["value"][]): Found[] {
  return value === undefined ? [] : [{ start, end, value, ...(rivals.length > 0 && { rivals }) }];
}

/** A quantity in each unit that the parameter speaks of: "2 hours" is 120 for one in minutes. */
export function inUnitsOf({ name, description }: Param, { value, unit }: Quantity): number[] {
  if (!unit) return [];
  const converted = (text: string) => unitsIn(text).flatMap((wanted) => convert(value, unit, wanted) ?? []);
  const byName = converted(name);
  return byName.length > 0 ? byName : converted(description);
}

/** "Tomorrow, say at 3pm" is one moment to a parameter that needs both parts. */
function joined(moments: Moment[], format: string): Moment[] {
  const [day, time] = [moments.filter(({ days }) => days.length > 0), moments.filter(({ times }) => times.length > 0)];
  if (!/dd.*HH/.test(format) || day.length !== 1 || !day[0]) return moments;
  const { days, start, end } = day[0];
  return time.map((moment) => ({
    ...moment,
    days,
    start: Math.min(start, moment.start),
    end: Math.max(end, moment.end),
  }));
}

/** Each thing that a moment can mean, in a luxon format. None if it lacks a part that the format needs. */
function written({ days, times }: Moment, format: string, { now = new Date(), timeZone }: Clock): string[] {
  const today = DateTime.fromJSDate(now, { zone: timeZone }).toISODate();
  return (format.includes("dd") ? days : [today]).flatMap((day) =>
    (format.includes("HH") ? times : ["12:00"]).flatMap((time) => {
      const local = DateTime.fromISO(`${day}T${time}`, { zone: format.includes("Z") ? timeZone : "utc" });
      // A time that the clocks skip would come out an hour later.
      if (!local.isValid || !local.toFormat("HH:mm:ss").startsWith(time)) return [];
      return (format.endsWith("'Z'") ? local.toUTC() : local).toFormat(format, { locale: "en-US" });
    }),
  );
}
