import { distance } from "fastest-levenshtein";
import { isPlace } from "../kind-of.js";
import type { Param } from "../param.js";
import { isNegated } from "../values/choices.js";
import { standardNames } from "../values/standard-names.js";
import { escapeRegExp, fold, HAN, wordsOf } from "../values/text.js";
import { Passage, stemsOf } from "./passage.js";

export type Test = (passage: Passage) => boolean | Promise<boolean>;

const SMALL_WORDS = new Set("the a an of and or in on at to for by with is are s 的 和".split(" "));
export const significant = (text: string) => stemsOf(text).filter((stem) => !SMALL_WORDS.has(stem));

/** The value itself, whole: A-104 is not in A-1042, nor bo@x.com in jim.bo@x.com. "room 3" is room_3. */
export function exactly(value: string): (passage: Passage) => boolean {
  const wanted = fold(value).trim().replace(/^#/, "");
  if (!/[\p{L}\d]/u.test(wanted)) return asWords(wanted);
  const isPhone = /^\+?(?:[ ()-]*\d){7,}$/.test(wanted);
  const runs = isPhone ? [] : (wanted.match(/[a-z]+|\d+/g) ?? []);
  let pattern: RegExp | undefined;
  return ({ folded, from }) => {
    // Compiling a pattern costs more than the rest of a check, and most passages can be ruled out without one.
    if (!runs.every((run) => folded.includes(run))) return false;
    pattern ??= wholeValue(wanted, isPhone);
    for (const { index } of folded.matchAll(pattern)) if (from !== "user" || !isNegated(folded, index)) return true;
    return false;
  };
}

function wholeValue(value: string, isPhone: boolean): RegExp {
  const isAddress = /[@/]/.test(value);
  const loosely = (code: string) =>
    code.replace(/(?<=\d)([ _-])(?=\d)|(?<=[a-z])[ _-]?(?=\d)|(?<=[a-z\d])[ _-](?=[a-z])/g, (_, betweenDigits) =>
      betweenDigits ? "[ _-]" : "[ _#-]{0,2}",
    );
  const literal = isAddress ? escapeRegExp(value) : loosely(escapeRegExp(value));
  // An id may be one step of a URL, as an issue's number is. Nothing else is given by being part of a path.
  const slash = /^[\w-]*\d[\w-]*$/.test(value) ? "" : "/\\\\";
  const opensWithWord = /^[\w+/\\.~*-]/.test(value);
  const version = /^\d+\.\d/.test(value) ? "|(?<=\\bv)" : "";
  const before = opensWithWord
    ? `(?:(?<![a-z0-9~${slash}]|[a-z0-9][_.@+-]|\\d:|\\.(?=[./]))|(?<=://)(?=\\w)${version})`
    : "";
  const deeper = slash && `|[${slash}][\\w.*]|[?#]\\w+=`;
  const after = /[ -~]$/.test(value)
    ? `(?![a-z0-9]|[_@.-][a-z0-9]|:\\d${deeper}${/\w$/.test(value) ? "" : "|[./*]\\S"})`
    : "";
  return new RegExp(before + (isPhone ? value.match(/\d/g)?.join("[ ()-]{0,2}") : literal) + after, "g");
}

/** A name, however it was inflected, ordered, shortened or mistyped. */
export function asName(value: string, param: Param): (passage: Passage) => boolean {
  const [head = "", ...tail] = value.split(/\s*[,，、]\s*/);
  const tests = [value, ...standardNames(value)].map((form, at) =>
    at === 0 ? inOtherWords(form, param) : asWords(form),
  );
  // In "Portland, OR" the model adds the state, unless the user gave another.
  if (tail.length > 0 && tail.length < 3 && isQualified(tail, param)) {
    const hasHead = inOtherWords(head, param);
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
  // "OR", "IN" and "US" are codes in capitals and words otherwise.
  if (/^[A-Z]{1,2}$/.test(phrase)) return ({ text }) => new RegExp(`(?<!\\w|\\w')${phrase}(?!\\w|'\\w)`).test(text);
  const wanted = ` ${wordsOf(fold(phrase)).join(" ")} `;
  if (wanted.trim() === "") {
    // A currency's sign touches its number. Any other mark must stand alone.
    return ({ text }) =>
      /^\p{Sc}$/u.test(phrase)
        ? text.includes(phrase)
        : phrase.trim() !== "" && text.split(/[\s"'`]+/).includes(phrase);
  }
  return ({ words, from }) => {
    for (let at = words.indexOf(wanted); at !== -1; at = words.indexOf(wanted, at + 1)) {
      const before = words.slice(Math.max(0, at - 24), at + 1).replace(/(?<=[^ -~]) /g, "");
      if (from !== "user" || !isNegated(before, before.length)) return true;
    }
    return false;
  };
}

function inOtherWords(value: string, param: Param): (passage: Passage) => boolean {
  const isSaid = asWords(value);
  let isReworded: ((passage: Passage) => boolean) | undefined;
  return (passage) => {
    if (isSaid(passage)) return true;
    // A result holds many records, and the words of a name could be gathered from several.
    if (passage.from === "result") return false;
    // If it is there word for word and yet was not said, it was turned down.
    if (value.length > 2 && isSaid(new Passage(() => passage.text, "host", {}))) return false;
    isReworded ??= HAN.test(value) ? inChinese(value) : inEnglish(value, isPlace(param));
    return isReworded(passage);
  };
}

/** Chinese leaves out 市 and the like, and puts the parts of a phrase in another order. */
function inChinese(value: string): (passage: Passage) => boolean {
  const core = value
    .replace(/(?<=..)[省市区县]/g, " ")
    .split(" ")
    .filter(Boolean)
    .map(asWords);
  const stems = significant(value);
  const isCutShort = asWords(value.slice(0, -1));
  return (passage) =>
    core.every((isSaid) => isSaid(passage)) ||
    (/^\d+\D{1,3}$/.test(value) &&
      passage.numbers.some(
        ({ value: said, start, end }) =>
          said === Number(stems[0]) && passage.text.slice(start, end + 1).includes(value.slice(-1)),
      )) ||
    (stems.length > 3 &&
      !/[\d一二三四五六七八九十]/.test(value) &&
      asWords(value.slice(0, 2))(passage) &&
      stems.slice(0, isCutShort(passage) ? undefined : -1).every((stem) => passage.stems.has(stem)));
}

function inEnglish(value: string, isPlaceName: boolean): (passage: Passage) => boolean {
  const stems = /^[A-Z]{1,2}$/.test(value) ? [] : significant(value);
  const initials = stems.map((stem) => stem[0]?.toUpperCase());
  const patterns: RegExp[] = [];
  // A place's code often adds a letter to its initials, as NYC does.
  if (/^[A-Z]{2,}$/.test(initials.join("")))
    patterns.push(new RegExp(`\\b${initials.join("\\.?")}${isPlaceName ? "[A-Z]?" : ""}\\b`));
  // Or it is the first three letters: ATL.
  if (isPlaceName && /^[A-Z][a-z]{4,}$/.test(value))
    patterns.push(new RegExp(`\\b${value.slice(0, 3).toUpperCase()}\\b`));
  if (/^[A-Z]{2,4}$/.test(value)) patterns.push(new RegExp(`\\b${[...value].join("[a-z]+ (?:of |and )?")}[a-z]`));
  return (passage) =>
    patterns.map((pattern) => passage.text.search(pattern)).some((at) => at !== -1 && !isNegated(passage.text, at)) ||
    (stems.length > 0 && stems.every((stem) => hasStem(passage, stem, stems.length > 1))) ||
    (isPlaceName && passage.from === "user" && isShortName(value, passage.text));
}

/** Whether a whole proper name in the text is one end of the value: "Vegas", "Rio". */
function isShortName(value: string, text: string): boolean {
  const names = [...text.matchAll(/(?<=[a-z] )[A-Z][a-z]{2,}(?: [A-Z][a-z]+)*(?! ?\d)\b/g)]
    .filter(({ index }) => !isNegated(text, index))
    .map(([name]) => name);
  const isEnd = (name: string) => value.startsWith(`${name} `) || value.endsWith(` ${name}`);
  return !/\d/.test(value) && names.some((name) => isEnd(name) && !KIND_OF_PLACE.test(name));
}

const KIND_OF_PLACE =
  /^(?:International )?(?:Airport|Station|Street|Road|City|Park|Hotel|Cent(?:er|re)|Beach|Hall|Room|New|San|North|South|East|West)$/;
const SHORT_FORMS: Record<string, string> = {
  street: "st",
  avenu: "ave",
  road: "rd",
  boulevard: "blvd",
  drive: "dr",
  saint: "st",
};

function hasStem(passage: Passage, stem: string, mayBeShort: boolean): boolean {
  if (passage.stems.has(stem) || (Object.hasOwn(SHORT_FORMS, stem) && passage.stems.has(SHORT_FORMS[stem] ?? "")))
    return true;
  if (/^\d/.test(stem)) return passage.numbers.some(({ value }) => value === Number(stem));
  if (!/^[a-z]{5,}$/.test(stem)) return false;
  for (const word of passage.stems) {
    if (mayBeShort && word.length >= 4 && stem.startsWith(word)) return true;
    if (stem.length >= 7 && word[0] === stem[0] && distance(word, stem) === 1) return true;
  }
  return false;
}
