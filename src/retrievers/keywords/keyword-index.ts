import { LRUCache } from "lru-cache";
import { isWord, type Terms } from "../analyze.js";
import type { RelatedWords } from "./related-words.js";
import { Spellings } from "./spellings.js";

const SATURATION = 2;
const LENGTH_PENALTY = 0.6;
const RELATED_WEIGHT = 1.2;
/** Of several matches for one word, the best counts in full and each of the others by this share. */
const FURTHER_MATCH = 0.3;
/** Matches that are worth less than this change no ranking, and are most of the work. */
const NEGLIGIBLE = 0.008;
const MATCHES_KEPT = 1_000_000;

interface Posting {
  term: string;
  slots: number[];
  counts: number[];
  /** The part of each count that is not from parameters. Related words are sought only there. */
  proseCounts: number[];
}

export interface KeywordDocument {
  /** Each term's count, already weighted by the fields that it stands in. */
  terms: Terms;
  prose: Terms;
  length: number;
}

interface Matches {
  slots: Int32Array;
  worth: Float32Array;
}

/** Field-weighted BM25. It is our own because general libraries are 1,000 times slower at this and miss Chinese. */
export class KeywordIndex {
  relatedWords: RelatedWords = () => [];
  readonly #postings = new Map<string, Posting>();
  readonly #spellings = new Spellings();
  readonly #documents: (Posting[] | undefined)[] = [];
  readonly #lengths: number[] = [];
  /** A request's clauses repeat its words, and so do the next turn and other requests. */
  readonly #matches = new LRUCache<string, Matches>({
    maxSize: MATCHES_KEPT,
    sizeCalculation: ({ slots }) => slots.length + 50,
  });
  #best = new Float32Array();
  #sum = new Float32Array();
  #totalLength = 0;
  #size = 0;

  /** Replaces what the slot held. With no document, it empties it. */
  set(slot: number, document?: KeywordDocument): void {
    if (this.#matches.size > 0) this.#matches.clear();
    this.#clear(slot);
    if (!document) return;
    this.#documents[slot] = Array.from(document.terms, ([term, count]) => {
      const posting = this.#postings.get(term) ?? this.#open(term);
      posting.slots.push(slot);
      posting.counts.push(count);
      posting.proseCounts.push(document.prose.get(term) ?? 0);
      return posting;
    });
    this.#lengths[slot] = document.length;
    this.#totalLength += document.length;
    this.#size++;
  }

  /** From near 0 for a term that every skill has, to 1 for one that no skill has, whatever the library's size. */
  rarity(term: string): number {
    const holders = this.#postings.get(term)?.slots.length ?? 0;
    // Counted as a little larger than it is, so that words count for something in a library of one.
    const size = this.#size + 8;
    return Math.log(size / (holders + 0.5)) / Math.log(size / 0.5);
  }

  /** A score for each slot. */
  score(query: Terms): Float32Array {
    const scores = new Float32Array(this.#lengths.length);
    for (const [term, weight] of query) {
      if (!isWord(term) && (!this.#postings.has(term) || weight * this.rarity(term) < 2 * NEGLIGIBLE)) continue;
      const { slots, worth } = this.#matches.get(term) ?? this.#match(term);
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        scores[slot] = (scores[slot] as number) + weight * (worth[at] as number);
      }
    }
    return scores;
  }

  holds(slot: number, term: string): boolean {
    return this.#documents[slot]?.some((posting) => posting.term === term) ?? false;
  }

  /** What one term is worth to each skill that has it, a word related to it, or a near spelling of it. */
  #match(term: string): Matches {
    const lengths = this.#lengths;
    if (this.#best.length < lengths.length)
      [this.#best, this.#sum] = [new Float32Array(2 * lengths.length), new Float32Array(2 * lengths.length)];
    const [best, sum] = [this.#best, this.#sum];
    const perLength = (SATURATION * LENGTH_PENALTY * this.#size) / (this.#totalLength || 1);
    const touched: number[] = [];
    const rarity = this.rarity(term);
    for (const [other, strength] of [[term, 1] as const, ...this.#alternatives(term)]) {
      const posting = this.#postings.get(other);
      if (!posting) continue;
      const { slots } = posting;
      const counts = other === term ? posting.counts : posting.proseCounts;
      const full = (strength * (rarity + this.rarity(other))) / 2;
      for (let at = 0; at < slots.length; at++) {
        const slot = slots[at] as number;
        const count = counts[at] as number;
        const worth =
          (full * count) / (count + SATURATION * (1 - LENGTH_PENALTY) + perLength * (lengths[slot] as number));
        if (worth < NEGLIGIBLE) continue;
        if (sum[slot] === 0) touched.push(slot);
        sum[slot] = (sum[slot] as number) + worth;
        if (worth > (best[slot] as number)) best[slot] = worth;
      }
    }
    const matches = { slots: new Int32Array(touched), worth: new Float32Array(touched.length) };
    for (let at = 0; at < touched.length; at++) {
      const slot = touched[at] as number;
      matches.worth[at] = (1 - FURTHER_MATCH) * (best[slot] as number) + FURTHER_MATCH * (sum[slot] as number);
      best[slot] = 0;
      sum[slot] = 0;
    }
    this.#matches.set(term, matches);
    return matches;
  }

  #alternatives(term: string): Terms {
    if (!isWord(term)) return new Map();
    const related = this.relatedWords(term).map(
      ([word, strength]) => [word, Math.min(0.9, RELATED_WEIGHT * strength)] as const,
    );
    return new Map([...this.#spellings.near(term, related.length > 0 || this.#postings.has(term)), ...related]);
  }

  #open(term: string): Posting {
    const posting = { term, slots: [], counts: [], proseCounts: [] };
    this.#postings.set(term, posting);
    this.#spellings.add(term);
    return posting;
  }

  #clear(slot: number): void {
    const held = this.#documents[slot];
    if (!held) return;
    for (const { term, slots, counts, proseCounts } of held) {
      const at = slots.lastIndexOf(slot);
      for (const list of [slots, counts, proseCounts]) list.splice(at, 1);
      if (slots.length > 0) continue;
      this.#postings.delete(term);
      this.#spellings.remove(term);
    }
    this.#documents[slot] = undefined;
    this.#totalLength -= this.#lengths[slot] ?? 0;
    this.#size--;
  }
}
