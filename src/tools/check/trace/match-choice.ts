import { distance } from "fastest-levenshtein";
import { optionsOf } from "../../schema/json-schema.js";
import type { Leaf, Param } from "../param.js";
import { findOptions } from "../values/choices.js";
import { escapeRegExp, findPhrase, HAN } from "../values/text.js";
import { asName, asWords, significant, type Test } from "./match-text.js";
import type { Passage } from "./passage.js";

/** What a description says that a value stands for, as in "1 for Bangkok, 2 for Chiang Mai" or "high（高）". */
function legendOf({ description }: Param, value: string): string | undefined {
  if (!description.includes(value)) return undefined;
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
  const isSaid = asWords(legend.replace(/^(?:an?|the) /, ""));
  const elsewhere = new Set(significant(leaf.description.replace(legend, "")));
  const own = HAN.test(legend) ? [] : significant(legend).filter((stem) => !elsewhere.has(stem));
  return (passage) =>
    passage.from === "user" &&
    (isSaid(passage) || own.filter((stem) => passage.stems.has(stem)).length * 2 > own.length);
}

/** One of an enum's values: by its name, or by a word that only it has. */
export function asChoice(leaf: Leaf): Test {
  const value = String(leaf.value);
  const isNamed = asName(value, leaf);
  const others = (optionsOf(leaf.schema) ?? []).filter((option) => option !== leaf.value).map(String);
  const named = ({ text }: Passage) => findOptions(text, leaf).map((found) => found.value);
  // "Premium economy" holds "economy", and is another choice.
  const isInsideAnother = others.some((other) => findPhrase(other, value));

  function hasOwnWord({ stems, text }: Passage): boolean {
    if (HAN.test(value) || findPhrase(text, value)) return false;
    const shared = new Set([...others, leaf.name].flatMap(significant));
    return significant(value).some(
      (own) => own.length > 2 && !shared.has(own) && [...stems].some((said) => areAkin(own, said)),
    );
  }

  return (passage) => {
    if (isNamed(passage))
      return (
        !isInsideAnother || named(passage).every((one) => one === leaf.value) || named(passage).includes(leaf.value)
      );
    return (
      passage.from === "user" && (hasOwnWord(passage) || isTranslated(leaf, passage)) && named(passage).length === 0
    );
  };
}

/** With few words to tell apart, "rental" can be taken for "rent", and a slip for its word. */
function areAkin(one: string, other: string): boolean {
  const [short, long] = one.length < other.length ? [one, other] : [other, one];
  return (
    one === other || (short.length > 3 && long.startsWith(short)) || (short.length > 5 && distance(one, other) === 1)
  );
}

/**
 * A Chinese user never says "beginner", and no code can tell whether 初学者 means it. What code can tell is whether
 * they spoke of this parameter at all, by the noun that its Chinese description ends on or a word that the skill's lacks.
 * An author's synonyms replace this.
 */
function isTranslated({ value, description, settings, skill }: Leaf, { text, prompt, from }: Passage): boolean {
  if (from !== "user" || settings.synonyms || !/^[a-z _-]+$/i.test(String(value)) || !HAN.test(text)) return false;
  const [subject = ""] = description.split(/[，。：（(,:]/);
  return [...subject.matchAll(/(?=([\u4e00-\u9fff]{2}))/g)].some(
    ([, word = ""]) =>
      !word.includes("的") &&
      (subject.endsWith(word) || !skill.description.includes(word)) &&
      (text.includes(word) || prompt?.text.includes(word)),
  );
}
