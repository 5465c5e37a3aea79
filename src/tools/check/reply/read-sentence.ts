import { allowsType, optionsOf } from "../../schema/json-schema.js";
import type { CheckContext } from "../check-context.js";
import { momentFormat } from "../kind-of.js";
import type { Param } from "../param.js";
import type { Choice } from "../question.js";
import { matchesOf } from "../resolve-names.js";
import { findChoices } from "../values/choices.js";
import { type Found, findValues, isNumeric, isRecognizable } from "../values/find-values.js";
import { findMoments } from "../values/moments.js";
import { blank, findPhrase, type Span, wordsOf } from "../values/text.js";

/** A value that is wanted from a sentence. */
export interface Slot {
  param: Param;
  choices?: readonly Choice[];
}

export const isFreeText = (param: Param) =>
  !isRecognizable(param) && !["boolean", "array", "object"].some((type) => allowsType(param.schema, type));

const ENDS = /\b(?:ends?|to|until|out|return|deadline|due)\b/;

/**
 * Gives each slot the value of its sort that a tidy sentence holds, and returns the words that are left.
 * Two values of one sort go to two slots in order, unless a word beside them says otherwise.
 */
export async function readSentence<Wanted extends Slot>(
  sentence: string,
  slots: readonly Wanted[],
  context: CheckContext,
) {
  const read = new Map<Wanted, Found>();
  let rest = sentence;
  const sortOf = ({ param, choices }: Slot) =>
    isNumeric(param)
      ? "number"
      : JSON.stringify([choices, momentFormat(param) ?? param.schema.pattern ?? optionsOf(param.schema) ?? param.key]);
  const groups = [...new Set(slots.map(sortOf))].map((sort) => slots.filter((slot) => sortOf(slot) === sort));

  // Numbers come last, once dates and ids have claimed their digits.
  for (const isNumbers of [false, true]) {
    const wantsNumbers = isNumbers && slots.some(({ param }) => isNumeric(param));
    const text = wantsNumbers
      ? (await findMoments(rest, context)).filter(({ days }) => days.length > 0).reduce(blank, rest)
      : rest;
    for (const group of groups.filter(([slot]) => slot && isNumeric(slot.param) === isNumbers)) {
      const found = await Promise.all(group.map((slot) => findSlot(text, slot, context)));
      for (const [slot, one] of assign(text, group, found)) {
        read.set(slot, one);
        rest = blank(rest, one);
      }
    }
  }
  return { read, rest };
}

async function findSlot(text: string, { param, choices }: Slot, context: CheckContext): Promise<Found[]> {
  if (choices && !isNumeric(param) && !momentFormat(param)) return findChoices(text, choices, param.settings.synonyms);
  if (!param.settings.resolve) return isRecognizable(param) ? findValues(text, param, context) : [];
  const [match, ...others] = await matchesOf(param, text, context);
  if (!match) return [];
  if (others.length > 0) {
    // The word that they share goes on as the value, and the check offers the choice.
    const shared = wordsOf(match.label ?? "").find(
      (word) => findPhrase(text, word) && others.every(({ label = "" }) => findPhrase(label, word)),
    );
    const where = shared && findPhrase(text, shared);
    return where ? [{ ...where, value: text.slice(where.start, where.end) }] : [];
  }
  const span = findPhrase(text, match.label ?? "") ?? findPhrase(text, String(match.value)) ?? { start: 0, end: 0 };
  return [{ ...span, ...match, said: text }];
}

/** `found` holds each slot's own reading of the same text. */
function assign<Wanted extends Slot>(text: string, slots: Wanted[], found: Found[][]): Map<Wanted, Found> {
  const assigned = new Map<Wanted, Found>();
  const isTaken = (one: Found) =>
    [...assigned.values()].some(
      ({ start, value }) => start === one.start && (value === one.value || slots.some(({ param }) => isNumeric(param))),
    );
  const free = (at: number) => (found[at] ?? []).filter((one) => !isTaken(one));
  for (const [at, slot] of slots.entries()) {
    const [named, ...others] = free(at).filter((one) => isNamedBeside(text, one, slot.param));
    if (named && others.length === 0) assigned.set(slot, named);
  }
  const open = [...slots.entries()].filter(([, slot]) => !assigned.has(slot));
  for (const [place, [at, slot]] of open.entries()) {
    const candidates = free(at);
    const [first] = candidates;
    // More values than slots leave it open which was meant, but a range gives its start.
    const isRange = candidates.length === 2 && first?.start === candidates[1]?.start && !ENDS.test(slot.param.name);
    if (first && (isRange || candidates.length <= open.length - place)) assigned.set(slot, first);
  }
  return assigned;
}

function isNamedBeside(text: string, { start, end }: Span, { name }: Param): boolean {
  const before = text.slice(0, start);
  if (ENDS.test(name) && /(?:\b(?:until|till|to)|到|至) ?$/i.test(before)) return true;
  const singular = (word = "") => word.replace(/e?s$/, "");
  const beside = [/^ ?([a-z]+)/i.exec(text.slice(end))?.[1], /([a-z]+)(?: is| of|:)? $/i.exec(before)?.[1]];
  // In "3 boxes 2 bags", "boxes" belongs to the number before it.
  if (/\d [a-z]+ $/i.test(before)) beside.pop();
  return beside.some(
    (word) => word && word.length > 2 && wordsOf(name).map(singular).includes(singular(word.toLowerCase())),
  );
}
