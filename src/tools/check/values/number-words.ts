import nzh from "nzh/cn";
import { type Span, spanOf } from "./text.js";

export interface SpelledNumber extends Span {
  value: number;
  isOrdinal?: boolean;
}

const list = (words: string) => words.split(" ");
const ONES = list("zero one two three four five six seven eight nine");
const TEENS = list("ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen");
const TENS = list("twenty thirty forty fifty sixty seventy eighty ninety");
const ORDINALS = list(
  "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth",
);
const VALUES = new Map([
  ...[...ONES, ...TEENS].map((word, at) => [word, at] as const),
  ...TENS.map((word, at) => [word, 20 + 10 * at] as const),
  ...ORDINALS.map((word, at) => [word, at + 1] as const),
  ["thirtieth", 30],
  ["a", 1],
]);
export const SCALES: Record<string, number> = {
  ...{ dozen: 12, hundred: 100, thousand: 1e3, grand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12 },
  ...{ k: 1e3, M: 1e6, B: 1e9, bn: 1e9, 百: 100, 千: 1e3, 万: 1e4, 百万: 1e6, 千万: 1e7, 亿: 1e8, 万亿: 1e12 },
};

const any = (words: string[]) => `(?:${words.join("|")})\\b`;
const SMALL = `(?:${any(TENS)}(?:[ -]${any(ONES.slice(1))})?|${any([...TEENS, ...ONES])})`;
const LARGE = any(list("thousand million billion trillion"));
const GROUP = `(?:(?:${SMALL}|a)[ -](?:hundred|dozen)\\b(?: (?:and )?${SMALL})?|${SMALL}|a(?= ${LARGE}))`;
const CARDINAL = `${GROUP}(?: point(?: ${any(ONES)})+)?(?: ${LARGE}(?: (?:and )?${GROUP})?){0,4}`;
const ENGLISH = new RegExp(`\\b(?:((?:${any(TENS)}[ -])?${any([...ORDINALS, "thirtieth"])})|${CARDINAL})`, "gi");

function englishValue(words: string): number {
  let [total, group, place] = [0, 0, 0];
  for (const word of words.toLowerCase().split(/[ -]/)) {
    const [value, scale] = [VALUES.get(word), SCALES[word]];
    if (word === "point") place = 10;
    else if (scale && scale < 1000) group *= scale;
    else if (scale) [total, group, place] = [total + group * scale, 0, 0];
    else if (value !== undefined) [group, place] = [group + value / (place || 1), place * 10];
  }
  return exact(total + group);
}

/** Drops the error that binary arithmetic adds, as in 1.1 × 100. */
export const exact = (value: number) => (Number.isInteger(value) ? value : Number(value.toPrecision(15)));

const DIGITS = "零一二三四五六七八九";
const CHINESE =
  /(?<![\d.]\s?[百千万]?)负?[零〇一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾][零〇一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]{0,24}(?:点[零一二三四五六七八九]+(?![十刻分零一二三四五六七八九])[万亿]?)?/g;
const PLAIN = new Map(
  [..."〇两壹贰叁肆伍陆柒捌玖拾佰仟"].map((formal, at) => [formal, "零二一二三四五六七八九十百千"[at]]),
);
const NEXT_PLACE: Record<string, string> = { 百: "十", 千: "百", 万: "千", 亿: "千万" };

function chineseValue(words: string): number {
  const plain = [...words].map((character) => PLAIN.get(character) ?? character).join("");
  // Years and codes are read digit by digit.
  if (!/[十百千万亿点负]/.test(plain)) return Number([...plain].map((digit) => DIGITS.indexOf(digit)).join(""));
  const [, decimal, scale = ""] = /^(.*点.*)([万亿])$/.exec(plain) ?? [];
  if (decimal) return exact(Number(nzh.decodeS(decimal)) * (SCALES[scale] ?? 1));
  // In speech the last place goes unsaid: 两千五 is 2,500.
  return Number(
    nzh.decodeS(plain.replace(/([百千万亿])[一二三四五六七八九]$/, (end, place) => end + NEXT_PLACE[place])),
  );
}

/** Words that hold a numeral and mean no number. */
const IDIOM = /^(?:一[下些起直定样般共切旦致并会]|一点[儿点]|十分(?!钟)|零[食售件钱]|[陆拾伍](?![拾佰仟万元圆]))/;

/** A weekday, which would make 53 of 周五三点, and 一点 as "a little". */
const NO_NUMBER = /(?:周|星期|礼拜)[一二三四五六](?![次天])|[快慢早晚多少好大小高低有这那]一点/g;

/** Numbers written as words, in English or Chinese, in order. */
export function findSpelledNumbers(text: string): SpelledNumber[] {
  const english = [...text.matchAll(ENGLISH)].map((match) => ({
    ...spanOf(match),
    value: englishValue(match[0]),
    isOrdinal: match[1] !== undefined,
  }));
  const chinese = [...text.replace(NO_NUMBER, (found) => "_".repeat(found.length)).matchAll(CHINESE)]
    .filter(({ index }) => text[index - 1] === "点" || !IDIOM.test(text.slice(index, index + 3)))
    .map((match) => ({ ...spanOf(match), value: chineseValue(match[0]) }));
  return [...english, ...chinese].sort((a, b) => a.start - b.start);
}
