import { stemmer } from "stemmer";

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
const UNSPACED = "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}";
const RUNS = new RegExp(`([${UNSPACED}]+)|\\p{N}+|(?:(?![${UNSPACED}])[\\p{L}\\p{M}])+`, "gu");
/** The `T-` of `T-102`, which tells what kind of thing an id names. */
const ID_PREFIX = /\b[a-z]{1,8}-(?=\d)/gi;
const LONGEST_WORD = 40;
const STEMS_KEPT = 50_000;

/** Terms, each with how much it counts. */
export type Terms = Map<string, number>;

const stems = new Map<string, string>();

/** `getHTTPStatus_code` becomes `get HTTP Status code`. */
export function splitIdentifiers(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .replace(/(?<=\w)[_.-]+(?=\w)/g, " ");
}

/**
 * For English: stems, and pairs of stems in either order, marked `+`. For Chinese: characters and their pairs,
 * since segmenters split it badly and slowly. Function words are marked with a full stop.
 */
export function forEachTerm(text: string, emit: (term: string) => void, { pairs = true } = {}): void {
  const normal = text.normalize("NFKC");
  if (normal.includes("-")) for (const [prefix] of normal.matchAll(ID_PREFIX)) emit(`+${prefix.toLowerCase()}`);
  let previous = "";
  for (const [run, unspaced] of splitIdentifiers(normal).toLowerCase().matchAll(RUNS)) {
    if (unspaced) {
      let before = "";
      for (const character of run) {
        const mark = FUNCTION_WORDS.has(character) ? "." : "";
        emit(mark + character);
        if (before) emit((FUNCTION_WORDS.has(before) ? mark : "") + before + character);
        before = character;
      }
    } else if (FUNCTION_WORDS.has(run)) emit(`.${run}`);
    else {
      const stem = stemOf(run.slice(0, LONGEST_WORD));
      emit(stem);
      if (pairs && previous) emit(previous < stem ? `+${previous} ${stem}` : `+${stem} ${previous}`);
      previous = stem;
    }
  }
}

export const isWord = (term: string) => term[0] !== "+" && term[0] !== ".";
export const isUnspaced = (term: string) => term >= "\u3040";

/** The terms that carry meaning on their own, in order. */
export function analyze(text: string): string[] {
  const words: string[] = [];
  forEachTerm(text, (term) => isWord(term) && words.push(term), { pairs: false });
  return words;
}

export const wordsOf = (text: string) => new Set(analyze(text));

/** A text as a query: each term once, weighted by its kind. */
export function queryTerms(text: string): Terms {
  const terms: Terms = new Map();
  forEachTerm(text, (term) => terms.set(term, weightOf(term)));
  return terms;
}

function weightOf(term: string): number {
  const kind = term.charAt(0);
  if (kind === "+") return 0.4;
  if (kind === ".") return 0.12;
  if (kind >= "0" && kind <= "9") return 0.3;
  // A Chinese word yields a term for each character and each pair.
  return isUnspaced(term) ? (term.length === 1 ? 0.5 : 0.7) : 1;
}

function stemOf(word: string): string {
  let stem = stems.get(word);
  if (stem === undefined) {
    if (stems.size >= STEMS_KEPT) stems.clear();
    stem = stemmer(word);
    stems.set(word, stem);
  }
  return stem;
}
