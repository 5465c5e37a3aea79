import { stemmer } from "stemmer";
import { eng } from "stopword";

const STOP_WORDS = new Set(eng);
const RUNS = /\p{Script=Han}+|(?:(?!\p{Script=Han})[\p{L}\p{N}])+/gu;

/** `getHTTPStatus_code` becomes `get HTTP Status code`. */
export function splitIdentifiers(text: string): string {
  return text
    .replace(/([a-z\d])([A-Z])/g, "$1 $2")
    .replace(/([A-Z])([A-Z][a-z]{2})/g, "$1 $2")
    .replace(/(?<=\w)[_.-]+(?=\w)/g, " ");
}

/** Stems for English; characters and their pairs for Chinese, which segmenters split badly and slowly. */
export function analyze(text: string): string[] {
  const terms: string[] = [];
  for (const [run] of splitIdentifiers(text.normalize("NFKC")).toLowerCase().matchAll(RUNS)) {
    if (/\p{Script=Han}/u.test(run)) {
      const characters = [...run];
      characters.forEach((character, at) => {
        terms.push(character);
        if (at > 0) terms.push(characters[at - 1] + character);
      });
    } else if (!STOP_WORDS.has(run)) terms.push(stemmer(run));
  }
  return terms;
}
