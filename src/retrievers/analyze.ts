import { LRUCache } from "lru-cache";
import { stemmer } from "stemmer";
import { T } from "./T.js";

/** Words that carry grammar or manners. They count for little, but "how much" or "turn off" can still decide. */
const FUNCTION_WORDS = new Set(
  `a about after all also am an and any are as at be because been before being both but by can could d did do does
  don each for from had has have he hello her here hey hi him his how i if in into is it its just kindly let like ll m
  may me might mine must my myself need no not now of off ok okay on only or other our out over please re s shall she
  should so some such sure t than thank thanks that the their them then there these they this those through to too
  under up us ve very want was we were what when where whether which while who whom whose why will wish with would yeah
  yes you your 的 了 吗 呢 吧 啊 呀 我 你 您 他 她 它 们 请 帮 是 在 有 和 与 把 给 这 那 个 一 下 想 要 能 可 以 么 什 好 谢`.split(
    /\s+/,
  ),
);
const RUNS =
  /([\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]+)|\p{N}+|(?:(?![\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}])[\p{L}\p{M}])+/gu;
const GRAM = 4;
const LONGEST_WORD = 40;

/** Terms, each with how much it counts. */
export type Terms = Map<string, number>;

const formsOfWord = new LRUCache<string, { stem: string; grams: string[] }>({ max: 50_000 });

/** `getHTTPStatus_code` becomes `get HTTP Status code`. */
export function splitIdentifiers(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .replace(/(?<=\w)[_.-]+(?=\w)/g, " ");
}

/**
 * For English: stems, pairs of stems, and pieces of words, which survive typos and names run together.
 * For Chinese: characters and their pairs, since segmenters split it badly and slowly.
 * The first character of a pair of words is `+`, and of a piece, `~`.
 */
export function forEachTerm(text: string, emit: (term: string) => void, { pieces = true } = {}): void {
  let previous = "";
  for (const [run, unspaced] of splitIdentifiers(text.normalize("NFKC")).toLowerCase().matchAll(RUNS)) {
    if (unspaced) {
      let before = "";
      for (const character of run) {
        emit(FUNCTION_WORDS.has(character) ? `.${character}` : character);
        if (before) emit((FUNCTION_WORDS.has(before) && FUNCTION_WORDS.has(character) ? "." : "") + before + character);
        before = character;
      }
    } else if (FUNCTION_WORDS.has(run)) emit(`.${run}`);
    else {
      const { stem, grams } = formsOf(run.slice(0, LONGEST_WORD));
      emit(stem);
      if (pieces && previous) emit(previous < stem ? `+${previous} ${stem}` : `+${stem} ${previous}`);
      if (pieces) for (const gram of grams) emit(gram);
      previous = stem;
    }
  }
}

export const isWord = (term: string) => !"+~.".includes(term.charAt(0));

/** A text as a query: each term once, weighted by its kind. */
export function queryTerms(text: string): Terms {
  const terms: Terms = new Map();
  forEachTerm(text, (term) => terms.set(term, weightOf(term)));
  return terms;
}

/** The terms that carry meaning on their own, in order. */
export function analyze(text: string): string[] {
  const words: string[] = [];
  forEachTerm(text, (term) => isWord(term) && words.push(term), { pieces: false });
  return words;
}

export const wordsOf = (text: string) => new Set(analyze(text));

function weightOf(term: string): number {
  const kind = term.charAt(0);
  if (kind === "~") return T.gram ?? 0.12;
  if (kind === "+") return T.pair ?? 0.25;
  if (kind === ".") return T.stop ?? 0.15;
  if (kind >= "0" && kind <= "9") return T.num ?? 0.3;
  return kind >= "\u3040" ? (term.length === 1 ? (T.han1 ?? 0.5) : (T.han2 ?? 0.7)) : 1;
}

function formsOf(word: string) {
  let forms = formsOfWord.get(word);
  if (!forms) {
    const marked = /^\d/.test(word) ? "" : ` ${word} `;
    const grams = Array.from({ length: marked.length - GRAM + 1 }, (_, at) => `~${marked.slice(at, at + GRAM)}`);
    forms = { stem: stemmer(word), grams };
    formsOfWord.set(word, forms);
  }
  return forms;
}
