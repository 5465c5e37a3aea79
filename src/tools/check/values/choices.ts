import type { Json } from "../../json.js";
import { optionsOf } from "../../schema/json-schema.js";
import type { Param } from "../param.js";
import type { Choice } from "../question.js";
import { standardNames } from "./standard-names.js";
import { findPhrase, type Span } from "./text.js";

/** A value, and where its words are. */
export interface Reading extends Span {
  value: Json;
  label?: string;
}

export type Synonyms = Record<string, readonly string[]>;

export function synonymsOf(value: Json, synonyms: Synonyms = {}): readonly string[] {
  return Object.hasOwn(synonyms, String(value)) ? (synonyms[String(value)] ?? []) : [];
}

/** The choices that a tidy text names, by value, label or synonym, and does not turn down. */
export function findChoices(text: string, choices: readonly Choice[], synonyms?: Synonyms): Reading[] {
  const named = choices.flatMap(({ value, label }) => {
    const names = [String(value), label ?? "", ...synonymsOf(value, synonyms), ...standardNames(String(value))];
    const spans = names.flatMap((name) => findPhrase(text, name) ?? []);
    return spans
      .sort((a, b) => b.end - b.start - (a.end - a.start))
      .slice(0, 1)
      .map((span) => ({ ...span, value }));
  });
  // "In progress" also mentions "progress"; the longer name is the one meant.
  const isInside = (inner: Span, outer: Span) =>
    outer.start <= inner.start && inner.end <= outer.end && outer.end - outer.start > inner.end - inner.start;
  return named
    .filter((reading) => !named.some((other) => isInside(reading, other)) && !isNegated(text, reading.start))
    .sort((a, b) => a.start - b.start);
}

/** The same for the values of a parameter's enum. */
export function findOptions(text: string, { schema, settings }: Param): Reading[] {
  return findChoices(text, optionsOf(schema)?.map((value) => ({ value })) ?? [], settings.synonyms);
}

/** Whether the words before a position turn down what follows: "not Maple", "不要空运". */
export function isNegated(text: string, position: number): boolean {
  return /(?:\b(?:not|except|instead of|rather than|anything but|other than|(?:don[' ]t|do not) (?:use|want|book)) (?:the |in |on |by |to )?|不要用?|不是|别用|不用|除了|不)$/i.test(
    text.slice(Math.max(0, position - 24), position),
  );
}
