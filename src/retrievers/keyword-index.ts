import { isWord, type Terms } from "./analyze.js";
import { T } from "./T.js";

interface Posting {
  term: string;
  slots: number[];
  counts: number[];
}

export interface KeywordDocument {
  /** Each term's count, already weighted by the fields that it stands in. */
  terms: Terms;
  length: number;
}

/** Field-weighted BM25. It is our own because general libraries are 1,000 times slower at this and miss Chinese. */
export class KeywordIndex {
  readonly #postings = new Map<string, Posting>();
  readonly #documents: (Posting[] | undefined)[] = [];
  readonly #lengths: number[] = [];
  #totalLength = 0;
  #size = 0;

  /** Replaces what the slot held. With no document, it empties it. */
  set(slot: number, document?: KeywordDocument): void {
    this.#clear(slot);
    if (!document) return;
    this.#documents[slot] = Array.from(document.terms, ([term, count]) => {
      let posting = this.#postings.get(term);
      if (!posting) {
        posting = { term, slots: [], counts: [] };
        this.#postings.set(term, posting);
      }
      posting.slots.push(slot);
      posting.counts.push(count);
      return posting;
    });
    this.#lengths[slot] = document.length;
    this.#totalLength += document.length;
    this.#size++;
  }

  /** From near 0 for a term that every skill has, to 1 for one that no skill has, whatever the library's size. */
  rarity(term: string): number {
    const size = this.#size + (T.pad ?? 2);
    const holders = this.#postings.get(term)?.slots.length ?? 0;
    return (Math.log((size + 1) / (holders + 0.5)) / Math.log((size + 1) / 0.5)) ** (T.idfp ?? 1);
  }

  /** How much the words of a query say, known to the library or not. */
  mass(query: Terms): number {
    let mass = 0;
    for (const [term, weight] of query) if (isWord(term)) mass += weight * this.rarity(term);
    return mass;
  }

  /** A score for each slot. */
  score(query: Terms): Float32Array {
    const scores = new Float32Array(this.#lengths.length);
    const lengths = this.#lengths;
    const [SATURATION, LENGTH_PENALTY] = [T.k1 ?? 2, T.b ?? 0.5];
    const fixed = SATURATION * (1 - LENGTH_PENALTY);
    const perLength = (SATURATION * LENGTH_PENALTY * this.#size) / (this.#totalLength || 1);
    for (const [term, weight] of query) {
      const posting = this.#postings.get(term);
      if (!posting) continue;
      const { slots, counts } = posting;
      const worth = weight * this.rarity(term);
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        const count = counts[at] as number;
        const damping = fixed + perLength * (lengths[slot] as number);
        scores[slot] = (scores[slot] as number) + (worth * count) / (count + damping);
      }
    }
    return scores;
  }

  holds(slot: number, term: string): boolean {
    return this.#documents[slot]?.some((posting) => posting.term === term) ?? false;
  }

  #clear(slot: number): void {
    const held = this.#documents[slot];
    if (!held) return;
    for (const { term, slots, counts } of held) {
      const at = slots.lastIndexOf(slot);
      slots.splice(at, 1);
      counts.splice(at, 1);
      if (slots.length === 0) this.#postings.delete(term);
    }
    this.#documents[slot] = undefined;
    this.#totalLength -= this.#lengths[slot] ?? 0;
    this.#size--;
  }
}
