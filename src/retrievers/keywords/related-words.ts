const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const LEVELS = 16;

/** The stems nearest in meaning to a stem, each with a strength from 0 to 1. */
export type RelatedWords = (stem: string) => [string, number][];

let loaded: Promise<RelatedWords> | undefined;

/**
 * A thesaurus of common English, computed once from an embedding model's vocabulary and from no catalog. It lets
 * "rain" find "weather" with no embedder. It is large, so it is loaded with the first library and not on import.
 */
export function loadRelatedWords(): Promise<RelatedWords> {
  loaded ??= import("./related-words.data.js").then(({ TABLE }) => {
    const entries = TABLE.split(",").map((entry) => entry.split(" ") as [string, string]);
    const relations = new Map(entries);
    return (stem) =>
      (relations.get(stem)?.match(/.../g) ?? []).map((digits) => {
        const code = [...digits].reduce((sum, digit) => sum * 64 + DIGITS.indexOf(digit), 0);
        return [entries[Math.floor(code / LEVELS)]?.[0] ?? "", ((code % LEVELS) + 0.5) / LEVELS];
      });
  });
  return loaded;
}

/** Three digits of base 64: 14 bits for the other stem's place in the table, and 4 for the strength. */
export function encodeRelation(place: number, strength: number): string {
  const code = place * LEVELS + Math.min(LEVELS - 1, Math.floor(strength * LEVELS));
  return [code >> 12, (code >> 6) & 63, code & 63].map((digit) => DIGITS[digit]).join("");
}
