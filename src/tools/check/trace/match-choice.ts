import { optionsOf } from "../../schema/json-schema.js";
import type { Leaf, Param } from "../param.js";
import { findChoices } from "../values/choices.js";
import { escapeRegExp, HAN } from "../values/text.js";
import { asName, asWords, significant, type Test } from "./match-text.js";
import type { Passage } from "./passage.js";

/** What a description says that a value stands for, as in "1 for Bangkok, 2 for Chiang Mai" or "high（高）". */
export function legendOf({ description }: Param, value: string): string | undefined {
  const entry = `(?<![\\w.-])['"]?${escapeRegExp(value)}['"]?(?: (?:for|means|represents|indicates|is for|to) | ?[=:：(（] ?|表示|代表)([^,;.，；。、()（）]+)`;
  return new RegExp(entry)
    .exec(description)?.[1]
    ?.replace(/ (?:and|or) ['"]?\w+['"]? (?:for|to) .*/, "")
    .trim();
}

/** The words of a value's legend that are in no other entry. */
export function byLegend(leaf: Leaf): Test {
  const legend = legendOf(leaf, String(leaf.value));
  if (!legend) return () => false;
  if (HAN.test(legend)) return asWords(legend);
  const elsewhere = new Set(significant(leaf.description.replace(legend, "")));
  const own = significant(legend).filter((stem) => !elsewhere.has(stem));
  return ({ from, stems }) =>
    from === "user" && own.length > 0 && own.filter((stem) => stems.has(stem)).length * 2 > own.length;
}

/** One of an enum's values: by its name, or by a word that only it has. */
export function asChoice(leaf: Leaf): Test {
  const value = String(leaf.value);
  const options = optionsOf(leaf.schema) ?? [];
  const isNamed = asName(value, leaf);
  const shared = new Set([
    ...options.filter((option) => option !== leaf.value).flatMap((option) => significant(String(option))),
  ]);
  const own = HAN.test(value) ? [] : significant(value).filter((stem) => !shared.has(stem));
  const choices = options.map((option) => ({ value: option }));
  const named = ({ text }: Passage) => findChoices(text, choices, leaf.settings.synonyms).map((found) => found.value);
  return (passage) => {
    if (passage.from !== "user") return isNamed(passage);
    // "Premium economy" holds "economy", and means another choice.
    if (isNamed(passage))
      return !options.some(
        (option) =>
          option !== leaf.value &&
          asWords(value)(passage) &&
          String(option).toLowerCase().includes(value.toLowerCase()) &&
          named(passage).includes(option) &&
          !named(passage).includes(leaf.value),
      );
    if (significant(value).length > 1 && own.some((stem) => stem.length > 2 && passage.stems.has(stem)))
      return named(passage).length === 0 && !passage.folded.includes(value.toLowerCase());
    return isTranslated(leaf, passage) && named(passage).length === 0;
  };
}

/**
 * A Chinese user never says "beginner", and no code can tell whether 初学者 means it. What code can tell is whether
 * they spoke of this parameter at all, by the noun that its Chinese description ends on. An author's synonyms replace this.
 */
function isTranslated({ value, description, settings }: Leaf, { text, prompt }: Passage): boolean {
  if (settings.synonyms || HAN.test(String(value)) || !HAN.test(text)) return false;
  const subject = /(\p{Script=Han}{2})(?:[，。：（(,:]|$)/u.exec(description)?.[1];
  return subject !== undefined && (text.includes(subject) || Boolean(prompt?.text.includes(subject)));
}
