import { bestSlots } from "../best-slots.js";
import { HnswSearch } from "./hnsw-search.js";
import { type SkillVectorStore, StoreSearch } from "./store-search.js";
import { addTo, dot, type Vector } from "./vector-math.js";

/** Below this, an exact scan takes less than half a millisecond. */
const HNSW_FROM = 1000;
const OVERFETCH = 2;
/** Skills near the mean are a little like every request. */
const HUB_PENALTY = 0.1;

export interface VectorChange {
  slot: number;
  name: string;
  /** Absent when the skill is gone. */
  vector?: Vector;
}

/** Proposes the slots near a query. They are scored exactly afterwards. */
export interface NearestSearch {
  update(changes: readonly VectorChange[]): Promise<void>;
  search(query: Vector, count: number): Promise<number[]>;
}

/** How alike a vector is to a query: about 0 for an average skill, and about 1 for the same text. */
export type Similarity = (vector: Vector | undefined) => number;

/** One vector for each skill. */
export class VectorIndex {
  readonly #vectors: (Vector | undefined)[] = [];
  readonly #unsent = new Map<string, VectorChange>();
  #search?: NearestSearch;
  #triedHnsw = false;
  #sum?: Float64Array;
  #mean?: Vector;
  #count = 0;

  constructor(store?: SkillVectorStore) {
    this.#search = store && new StoreSearch(store);
  }

  get(slot: number): Vector | undefined {
    return this.#vectors[slot];
  }

  /** Takes effect in scores at once, and in the approximate search after `flush`. */
  set(change: VectorChange): void {
    const { slot, name, vector } = change;
    this.#tally(this.#vectors[slot], -1);
    this.#tally(vector, 1);
    this.#vectors[slot] = vector;
    if (this.#search) this.#unsent.set(`${slot} ${name}`, change);
  }

  get isFlushed(): boolean {
    return this.#unsent.size === 0;
  }

  async flush(): Promise<void> {
    if (this.#search) {
      await this.#search.update([...this.#unsent.values()]);
      this.#unsent.clear();
    } else if (this.#sum && this.#count >= HNSW_FROM && !this.#triedHnsw) {
      this.#triedHnsw = true;
      const search = await HnswSearch.open(this.#sum.length);
      await search?.update(this.#vectors.flatMap((vector, slot) => ({ slot, name: "", vector })));
      this.#search = search;
    }
  }

  async nearest(query: Vector, count: number, allows: (slot: number) => boolean): Promise<number[]> {
    const proposed = (await this.#search?.search(query, count * OVERFETCH))?.filter(allows) ?? [];
    if (proposed.length >= Math.min(count, this.#count)) return proposed.slice(0, count);
    // Also for a narrow filter, which leaves too few of the proposals.
    const similarity = this.similarityTo(query);
    const scores = new Float32Array(this.#vectors.length);
    for (let slot = 0; slot < scores.length; slot++) if (allows(slot)) scores[slot] = similarity(this.#vectors[slot]);
    return bestSlots(scores, count, () => true);
  }

  /**
   * Embedders differ in how alike they make unrelated texts: a cosine of 0.1 for some, 0.8 for others. Measuring from
   * the library's mean, in units of its spread, takes that out, so that one set of thresholds serves them all.
   */
  similarityTo(query: Vector): Similarity {
    const mean = this.#meanVector();
    if (!mean) return () => 0;
    const centred = query.slice();
    addTo(centred, mean, -HUB_PENALTY);
    const offset = dot(centred, mean);
    const spread = 1 - dot(mean, mean);
    // With one skill, or copies of one, there is nothing to measure against.
    if (spread < 1e-4) return (vector) => (vector ? dot(query, vector) : 0);
    return (vector) => (vector ? (dot(centred, vector) - offset) / spread : 0);
  }

  #meanVector(): Vector | undefined {
    if (this.#sum && this.#count > 0) this.#mean ??= Float32Array.from(this.#sum, (total) => total / this.#count);
    return this.#mean;
  }

  #tally(vector: Vector | undefined, sign: 1 | -1): void {
    if (!vector) return;
    this.#sum ??= new Float64Array(vector.length);
    addTo(this.#sum, vector, sign);
    this.#count += sign;
    this.#mean = undefined;
  }
}
