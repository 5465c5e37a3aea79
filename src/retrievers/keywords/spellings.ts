import { distance } from "fastest-levenshtein";

const PIECE = 3;
const SHORTEST_WORD = 4;
/** Lower than a word's own match, because "content" is one letter from "context". */
const STRENGTH = 0.5;

/** Finds a library's words by near spellings: typos, other endings, and words run together as in "timezone". */
export class Spellings {
  readonly #byPiece = new Map<string, Set<string>>();

  add(word: string): void {
    for (const piece of piecesOf(word))
      this.#byPiece.set(piece, (this.#byPiece.get(piece) ?? new Set<string>()).add(word));
  }

  remove(word: string): void {
    for (const piece of piecesOf(word)) {
      const words = this.#byPiece.get(piece);
      if (words?.delete(word) && words.size === 0) this.#byPiece.delete(piece);
    }
  }

  /** A word that is known to be spelt right is not taken for a typo. */
  near(word: string, isSpeltRight: boolean): [string, number][] {
    const pieces = piecesOf(word);
    const found = new Set<string>();
    // One edit, or a join at either end, leaves the first or the last piece whole.
    for (const piece of [pieces[0], pieces.at(-1)]) {
      for (const other of this.#byPiece.get(piece ?? "") ?? []) {
        const isTypo =
          !isSpeltRight &&
          word.length > SHORTEST_WORD &&
          Math.abs(other.length - word.length) < 2 &&
          distance(word, other) <= (word.length > 7 ? 2 : 1);
        if (other !== word && (isTypo || other.includes(word) || word.startsWith(other) || word.endsWith(other)))
          found.add(other);
      }
    }
    return Array.from(found, (other) => [
      other,
      STRENGTH * (Math.min(word.length, other.length) / Math.max(word.length, other.length)),
    ]);
  }
}

function piecesOf(word: string): string[] {
  if (word.length < SHORTEST_WORD || !/^[a-z]+$/.test(word)) return [];
  return Array.from({ length: word.length - PIECE + 1 }, (_, at) => word.slice(at, at + PIECE));
}
