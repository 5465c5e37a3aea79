import type { Leaf } from "../param.js";
import { inUnitsOf } from "../values/find-values.js";
import { exact } from "../values/number-words.js";
import type { Quantity } from "../values/numbers.js";
import { significant, type Test } from "./match-text.js";
import type { Passage } from "./passage.js";

const CALENDAR_PART = /\b(?:year|month|day|hour|minute|date|season|time)\b|[年月日]/;
const LENGTH_OF_TIME = /duration|length|time|interval|period|frequency|delay|ttl|时长|时间/i;
const PEOPLE = /\b(?:people|persons?|passengers?|adults?|guests?|seats?|travell?ers?|tickets?|riders?)\b|人数/i;
const ALONE = /\b(?:(?:just|only) (?:for )?(?:me|myself)|(?:for|by) myself|alone|solo|on my own)\b|我自己/i;

/** The same amount, in digits or words, in the parameter's unit. */
export function asAmount(leaf: Leaf): Test {
  const wanted = Number(leaf.value);
  const about = `${leaf.name} ${leaf.description}`;
  const isPosition = ({ end }: Quantity, text: string) =>
    /rank|position|index|floor|\bn(?:th)?\b|order|level|grade|quarter/i.test(about) ||
    significant(text.slice(end, end + 16).replace(/^(?:st|nd|rd|th)/, ""))
      .slice(0, 1)
      .some((stem) => significant(about).includes(stem));

  function meanings(quantity: Quantity, { text }: Passage): number[] {
    const { value, unit, role } = quantity;
    if (role && !CALENDAR_PART.test(leaf.name) && !(role === "ordinal" && isPosition(quantity, text))) return [];
    const [before, written] = [
      text.slice(Math.max(0, quantity.start - 2), quantity.start),
      text.slice(quantity.start, quantity.end),
    ];
    if (written.endsWith("K") && /temp|kelvin/i.test(about)) return [value / 1000];
    // In a formula the sign stands apart: 2x - 4.
    if (before === "- " && /[\^=]/.test(text)) return [value, -value];
    if (text[quantity.start - 1] === "'" && /^\d\d$/.test(written) && /year/.test(leaf.name))
      return [1900 + value, 2000 + value];
    const [, divisor] = /^\/(\d+)(?![\d/])/.exec(text.slice(quantity.end, quantity.end + 8)) ?? [];
    if (divisor) return [value, ...[2, 3, 4].map((places) => Number((value / Number(divisor)).toFixed(places)))];
    if (unit?.measures === "share") return [value, exact(value / 100)];
    const converted = inUnitsOf(leaf, quantity);
    if (converted.length > 0) return converted;
    // With no unit given, a length of time may be wanted in any of the usual ones.
    const isDuration = unit?.measures === "time" && LENGTH_OF_TIME.test(about);
    return isDuration ? [value, ...[1, 60, 3600, 86_400].map((size) => exact((value * unit.size) / size))] : [value];
  }

  return (passage) =>
    passage.numbers.some((quantity) => meanings(quantity, passage).includes(wanted)) ||
    (wanted === 1 && passage.from === "user" && impliesOne(passage.text, leaf));
}

/** "A ticket" is one ticket, and "just me" is one person. */
function impliesOne(text: string, { name, description }: Leaf): boolean {
  if (PEOPLE.test(`${name} ${description}`) && ALONE.test(text)) return true;
  const counted = significant(`${name} ${/number of (\w+(?: \w+)?)/i.exec(description)?.[1] ?? ""}`);
  return [...text.matchAll(/\b(?:an?|single) ((?:[a-z-]+ )?[a-z]+)/gi)].some(
    ([, noun = ""]) =>
      /number|num|count|quantity|s\b/i.test(name) &&
      significant(noun).some((stem) => stem !== "number" && counted.includes(stem)),
  );
}
