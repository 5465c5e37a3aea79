import { conventionsOf } from "./conventions.js";
import { exact, findSpelledNumbers, SCALES } from "./number-words.js";
import { type Span, spanOf, tidy } from "./text.js";
import { leadingUnit, type Unit } from "./units.js";

/** A number in a text. */
export interface Quantity extends Span {
  value: number;
  /** The less usual reading of "1,250" when the locale is not known. */
  otherValue?: number;
  unit?: Unit;
  /** Set where the number is a piece of a date, a time or a code, or gives a position, and so is no amount. */
  role?: "piece" | "ordinal";
}

const NUMERAL =
  /(?:(?<![\w.)%])-[$€£¥]?)?(?:\d+(?:[.,]\d+)*|(?<![\w.])\.\d+)(?:[eE][+-]?\d+)?(?: ?([百千万]?[万亿]|[百千](?![米克瓦卡分])|(?:dozen|hundred|thousand|grand|[mMbB]illion|trillion|[kKMB]|bn)\b)(?:(?<=万)(\d)千?(?!\d))?)?/g;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?";
const PIECE_BEFORE = new RegExp(
  `(?:[a-z][_-]|(?<!\\b(?:usd|eur|rmb|cny|gbp|x)|\\dx)(?<=[a-z])|\\d:|\\d[-/]\\d+[-/]|\\b\\d{4}-(?=$)(?<!\\d{2}00-)|\\b${MONTH}\\.? |[周月]|星期)$`,
  "i",
);
const PIECE_AFTER = new RegExp(
  `^(?::\\d\\d|[-/]\\d+[-/]\\d| ?[ap]\\.?m\\b| o'?clock| (?!may (?:be|not|have|i)\\b)${MONTH}\\b|[月日号点]|[a-z]+\\d|@)`,
  "i",
);
const IMPLIED =
  /\b(?:(half an?)|(?:a )?(quarter of an)|(a couple(?: of)?|a pair of|both|twice)|an?|per|every|each|last|past|next|(?:up)?coming|once)\b|(半)|每/gi;

/** The values that digits with separators can have, the usual one first. */
function readNumeral(numeral: string, locale: string | undefined): number[] {
  const read = (form: RegExp, group: string) =>
    form.test(numeral) ? [Number(numeral.replaceAll(group, "").replace(",", "."))] : [];
  const point = read(/^(?:\d*|[1-9]\d{0,2}(?:,\d{2,3})*,\d{3})(?:\.\d+)?$/, ",");
  const comma = read(/^(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d+)?$/, ".");
  const usesComma = conventionsOf(locale).hasDecimalComma;
  if (usesComma) return comma.length > 0 ? comma : point;
  if (usesComma === false || !numeral.includes(",")) return point;
  // With no locale, "3,4" is as likely two numbers as one.
  return point.length > 0 || numeral.includes(".") ? [...point, ...comma] : [];
}

function findNumerals(text: string, locale: string | undefined): Quantity[] {
  return [...text.matchAll(NUMERAL)].flatMap((match): Quantity[] => {
    const [whole, scale = "", thousands = 0] = match;
    const [, numeral = "", exponent = ""] = /([\d.,]+)(e[+-]?\d+)?/i.exec(whole) ?? [];
    const size = (whole.startsWith("-") ? -1 : 1) * (SCALES[scale] ?? SCALES[scale.toLowerCase()] ?? 1);
    const [value, otherValue] = readNumeral(numeral, locale).map((read) =>
      exact(Number(`${read}${exponent}`) * size + Number(thousands) * 1000),
    );
    const isListed = /^\[ ?[\d,]+,\d+ ?\]/.test(
      text.slice(Math.max(0, match.index - 1), match.index + whole.length + 2),
    );
    if (value !== undefined && !isListed) return [{ ...spanOf(match), value, otherValue }];
    return [...whole.matchAll(/(?<![\d.])-?\d+(?:\.\d+)?(?![\d.])/g)].map(({ 0: item, index }) => ({
      start: match.index + index,
      end: match.index + index + item.length,
      value: Number(item),
    }));
  });
}

/** "Half an hour", "a week" and "每天" hold a number with no numeral. */
function findImplied(text: string): Quantity[] {
  return [...text.matchAll(IMPLIED)].flatMap((match) => {
    const [, half, quarter, two, chineseHalf] = match;
    const span = spanOf(match);
    if (two) return [{ ...span, value: 2 }];
    if (!leadingUnit(text.slice(span.end, span.end + 16)))
      return /^once$/i.test(match[0]) ? [{ ...span, value: 1 }] : [];
    if (chineseHalf && text[span.start - 1] === "个") return [];
    return [{ ...span, value: half || chineseHalf ? 0.5 : quarter ? 0.25 : 1 }];
  });
}

function inContext(text: string, found: Quantity): Quantity {
  const before = text.slice(Math.max(0, found.start - 12), found.start);
  const half = /^(?: and a half|个半)/i.exec(text.slice(found.end, found.end + 11))?.[0] ?? "";
  const after = text.slice(found.end + half.length, found.end + half.length + 32);
  const { unit, length = 0 } = leadingUnit(after) ?? {};
  const lateHalf = (unit && /^(?: and a half|半)/i.exec(after.slice(length))?.[0]) || "";
  const sign = /\b(?:minus|negative) $|零下$/i.test(before) ? -1 : 1;
  const symbol = /[$€£¥] ?$/.test(before) ? "yuan" : before.endsWith("百分之") ? "%" : "";
  const isOrdinal = found.role === "ordinal" || /^(?:st|nd|rd|th)\b/i.test(after) || before.endsWith("第");
  const isPiece = PIECE_AFTER.test(after) || (!unit && PIECE_BEFORE.test(before));
  return {
    ...found,
    end: found.end + half.length + length + lateHalf.length,
    // Nobody writes $1,250 for a dollar and a quarter.
    otherValue: /[$£¥] ?$/.test(before) ? undefined : found.otherValue,
    value: sign * (found.value + (half || lateHalf ? 0.5 : 0)),
    unit: leadingUnit(symbol)?.unit ?? unit,
    role: isOrdinal ? "ordinal" : isPiece ? "piece" : undefined,
  };
}

/** Every number in a tidy text, in digits or in words, in order. */
export function findNumbers(text: string, locale?: string): Quantity[] {
  const spelled = findSpelledNumbers(text).map(
    ({ isOrdinal, ...number }): Quantity => ({ ...number, role: isOrdinal ? "ordinal" : undefined }),
  );
  const found: Quantity[] = [];
  for (const next of [...findNumerals(text, locale), ...spelled, ...findImplied(text)].sort(
    (a, b) => a.start - b.start,
  )) {
    const last = found.at(-1);
    if (last && next.start < last.end) continue;
    const quantity = inContext(text, next);
    const { unit } = quantity;
    // "1 hour 30 minutes" is one length of time.
    const continues = unit && last?.unit?.measures === unit.measures && last.unit.size > unit.size;
    if (continues && last.unit && /^(?: and)? ?零?$/.test(text.slice(last.end, next.start))) {
      const value = exact((last.value * last.unit.size) / unit.size + quantity.value);
      found[found.length - 1] = { ...quantity, start: last.start, value };
    } else found.push(quantity);
  }
  return found;
}

/** Whether a JavaScript number holds all of the digits that were written. */
export function isExact(value: number, written = ""): boolean {
  const digits = written.replace(/\D/g, "").replace(/^0+|0+$/g, "");
  return Number.isInteger(value) && !written.includes(".") ? Number.isSafeInteger(value) : digits.length <= 15;
}

/** The number that a text consists of, with no unit or other words. */
export function readWholeNumber(words: string, locale?: string): Quantity | undefined {
  const text = tidy(words).trim().replace(/^\+/, "");
  const [only] = findNumbers(text, locale);
  return only?.start === 0 && only.end === text.length && !only.unit && !only.role ? only : undefined;
}
