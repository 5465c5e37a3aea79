import { distance } from "fastest-levenshtein";
import { isPlace } from "../kind-of.js";
import type { Param } from "../param.js";
import { isNegated } from "../values/choices.js";
import { standardNames } from "../values/standard-names.js";
import { escapeRegExp, fold, HAN, wordsOf } from "../values/text.js";
import { type Passage, stemsOf } from "./passage.js";

export type Test = (passage: Passage) => boolean | Promise<boolean>;

const SMALL_WORDS = new Set("the a an of and or in on at to for by with is are s 的 和".split(" "));
export const significant = (text: string) => stemsOf(text).filter((stem) => !SMALL_WORDS.has(stem));

/** The value itself, whole: A-104 is not in A-1042, nor bo@x.com in jim.bo@x.com. "room 3" is room_3. */
export function exactly(value: string): (passage: Passage) => boolean {
  const folded = fold(value).trim();
  if (!folded) return () => false;
  const isAddress = /[@/]/.test(folded);
  const isPhone = /^\+?(?:[ ()-]*\d){7,}$/.test(folded);
  const literal = isPhone
    ? (folded.match(/\d/g) ?? []).join("[ ()-]{0,2}")
    : isAddress
      ? escapeRegExp(folded)
      : escapeRegExp(folded.replace(/^#/, "")).replace(
          /(?<=[a-z])[ _-]?(?=\d)|(?<=\d)[ _-](?=[a-z])|(?<=[a-z])[ _-](?=[a-z])|(?<=\d)[ _-](?=\d)/g,
          (gap, at, all) =>
            /\d/.test(all[at - 1]) && /\d/.test(all[at + 1])
              ? "[ _-]"
              : gap || /\d/.test(all[at])
                ? "[\\s_#-]{0,2}"
                : "",
        );
  const before = /^[\w-]/.test(folded) ? "(?<![a-z0-9]|[a-z0-9][_.@+-]|\\d:)" : "";
  const after = /\w$/.test(folded) ? `(?![a-z0-9]|[_@-][a-z0-9]|[.:]\\d${isAddress ? "|\\.[a-z]" : ""})` : "";
  const pattern = new RegExp(before + literal + after, "g");
  return ({ folded: text, from }) => {
    for (const { index } of text.matchAll(pattern)) if (from !== "user" || !isNegated(text, index)) return true;
    return false;
  };
}

/** A name, however it was inflected, ordered, shortened or mistyped. */
export function asName(value: string, param: Param): Test {
  const [head = "", ...tail] = value.split(/\s*[,，、]\s*/);
  const tests = [value, ...standardNames(value)].map((form, at) => (at === 0 ? inOtherWords(form) : asWords(form)));
  // In "Portland, OR" the model adds the state, unless the user gave another.
  if (tail.length > 0 && tail.length < 3 && isQualified(tail, param)) {
    const hasHead = inOtherWords(head);
    const given = new RegExp(`${escapeRegExp(head)}, ?([A-Z]{2})\\b`);
    tests.push(
      (passage) =>
        hasHead(passage) &&
        [undefined, tail[0]].includes(/^[A-Z]{2}$/.test(tail[0] ?? "") ? given.exec(passage.text)?.[1] : undefined),
    );
  }
  return (passage) => tests.some((test) => test(passage));
}

function isQualified(tail: string[], param: Param): boolean {
  const isRegion = (part: string) => /^[A-Z]{2,3}$/.test(part) || standardNames(part).length > 0;
  return isPlace(param) ? !/\d/.test(tail.join("")) : tail.every(isRegion);
}

/** The phrase as whole words, whatever stands between them. */
export function asWords(phrase: string): (passage: Passage) => boolean {
  const words = wordsOf(phrase);
  if (words.length === 0) return ({ text }) => phrase.trim() !== "" && text.includes(phrase);
  // "OR", "IN" and "US" are codes in capitals and words otherwise.
  if (/^[A-Z]{1,2}$/.test(phrase)) return ({ text }) => new RegExp(`(?<![\\w'])${phrase}(?![\\w'])`).test(text);
  const edge = (word = "") => (HAN.test(word) ? "" : /\d/.test(word) ? "[a-z0-9]" : "[a-z]");
  const [before, after] = [edge(words[0]), edge(words.at(-1))];
  const pattern = new RegExp(
    `${before && `(?<!${before})`}${words.map(escapeRegExp).join("[^\\p{L}\\d]{0,3}")}${after && `(?!${after})`}`,
    "gu",
  );
  return ({ folded, from }) =>
    [...folded.matchAll(pattern)].some(({ index }) => from !== "user" || !isNegated(folded, index));
}

function inOtherWords(value: string): (passage: Passage) => boolean {
  const isSaid = asWords(value);
  const stems = significant(value);
  const words = wordsOf(value).filter((word) => !SMALL_WORDS.has(word));
  const initials =
    words.length > 1 && !HAN.test(value)
      ? words
          .map((word) => word[0])
          .join("")
          .toUpperCase()
      : "";
  const hasInitials = /^[A-Z]{2,}$/.test(initials) && new RegExp(`\\b${[...initials].join("\\.?")}C?\\b`);
  const isSpelledOut = /^[A-Z]{2,4}$/.test(value) && new RegExp(`\\b${[...value].join("[a-z]+ (?:of |and )?")}[a-z]+`);
  const literal = fold(value);
  return (passage) => {
    if (isSaid(passage)) return true;
    // A result holds many records, and the words of a name could be gathered from several.
    if (passage.from === "result" || stems.length === 0 || (/^[A-Z]{1,2}$/.test(value) && !isSpelledOut)) return false;
    const at = passage.folded.indexOf(literal);
    if (at !== -1 && isNegated(passage.folded, at)) return false;
    if ([hasInitials, isSpelledOut].some((pattern) => pattern && passage.text.search(pattern) !== -1)) return true;
    if (/^[A-Z]{1,2}$/.test(value)) return false;
    const missing = stems.filter((stem) => !hasStem(passage, stem, stems.length > 1));
    // Chinese leaves out 市 and the like, and shortens verbs.
    return (
      missing.length === 0 || (stems.length - missing.length >= 2 && missing.every((stem) => "省市区县".includes(stem)))
    );
  };
}

function hasStem({ stems, numbers }: Passage, stem: string, mayBeShort: boolean): boolean {
  if (stems.has(stem)) return true;
  if (/^\d/.test(stem)) return numbers.some(({ value }) => value === Number(stem));
  if (!/^[a-z]{5,}$/.test(stem)) return false;
  for (const word of stems) {
    if (mayBeShort && word.length >= 4 && stem.startsWith(word)) return true;
    if (
      stem.length >= 7 &&
      word[0] === stem[0] &&
      Math.abs(word.length - stem.length) < 2 &&
      distance(word, stem) === 1
    )
      return true;
  }
  return false;
}
