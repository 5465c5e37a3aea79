import { exact } from "./number-words.js";

export interface Unit {
  measures: "time" | "months" | "length" | "mass" | "data" | "share" | "money";
  size: number;
}

const TABLE: [Unit["measures"], number, string][] = [
  ["time", 0.001, "milliseconds?|millis|ms|毫秒"],
  ["time", 1, "seconds?|secs?|秒钟?"],
  ["time", 60, "minutes?|mins?|分钟"],
  ["time", 3600, "hours?|hrs?|h|小时|钟头"],
  ["time", 86_400, "days?|nights?|天|晚"],
  ["time", 604_800, "weeks?|周|星期|礼拜"],
  ["months", 1, "months?|个月|月数"],
  ["months", 12, "years?|yrs?|年"],
  ["length", 0.001, "millimet(?:er|re)s?|mm|毫米"],
  ["length", 0.01, "centimet(?:er|re)s?|cm|厘米"],
  ["length", 1000, "kilomet(?:er|re)s?|km|公里|千米"],
  ["length", 1, "met(?:er|re)s?|m|米"],
  ["length", 0.0254, "inch(?:es)?|英寸"],
  ["length", 0.3048, "feet|foot|ft|英尺"],
  ["mass", 1000, "kilograms?|kilos?|kg|公斤|千克"],
  ["mass", 500, "斤"],
  ["mass", 1, "grams?|g|克"],
  ["data", 1, "megabytes?|mb"],
  ["data", 1024, "gigabytes?|gb"],
  ["share", 0.01, "%|per ?cent(?:age)?|百分比"],
  ["money", 0.01, "cents?|pence|minor units?|smallest currency unit|单位[为是:]? ?分(?!钟)"],
  ["money", 1, "dollars?|euros?|bucks|yuan|usd|eur|美元|欧元|元|块"],
];
const UNITS = TABLE.map(([measures, size]): Unit => ({ measures, size }));
const NAMES = `(?:${TABLE.map(([, , names]) => `(${names})`).join("|")})(?![a-z])`;
const LEADING = new RegExp(`^[ -]?个??${NAMES}`, "i");
const ANYWHERE = new RegExp(`(?<![a-z'])${NAMES}`, "gi");

const unitOf = (match: RegExpExecArray) => UNITS[match.slice(1).findIndex(Boolean)] as Unit;

/** The unit that a text starts with. */
export function leadingUnit(text: string): { unit: Unit; length: number } | undefined {
  const match = LEADING.exec(text);
  return match ? { unit: unitOf(match), length: match[0].length } : undefined;
}

/** The units that a parameter's name or description speaks of. A lone letter there is no unit: "e.g.". */
export function unitsIn(text: string): Unit[] {
  return [...text.matchAll(ANYWHERE)].filter((match) => !/^[a-z]$/i.test(match[0])).map(unitOf);
}

export function convert(value: number, from: Unit, to: Unit): number | undefined {
  if (from.measures === to.measures) return exact((value * from.size) / to.size);
  // As people count them: a month is 30 days and a year is 365.
  if (from.measures === "months" && to.measures === "time" && to.size === 86_400) {
    return value * (from.size === 12 ? 365 : 30);
  }
  return undefined;
}
