import { analyze } from "./analyze.js";
import type { Field } from "./skill-text.js";

const SATURATION = 2;
const LENGTH_PENALTY = 0.6;

/** Field-weighted BM25. It is our own because general libraries are 1,000 times slower at this and miss Chinese. */
export class KeywordIndex {
  readonly #postings = new Map<string, { documents: number[]; counts: number[] }>();
  readonly #lengths: number[] = [];
  #totalLength = 0;

  add(fields: readonly Field[]): void {
    const counts = new Map<string, number>();
    for (const { text, weight } of fields) {
      for (const term of analyze(text)) counts.set(term, (counts.get(term) ?? 0) + weight);
    }
    let length = 0;
    for (const [term, count] of counts) {
      const posting = this.#postings.get(term) ?? { documents: [], counts: [] };
      this.#postings.set(term, posting);
      posting.documents.push(this.#lengths.length);
      posting.counts.push(count);
      length += count;
    }
    this.#lengths.push(length);
    this.#totalLength += length;
  }

  /** A score for each document, in the order they were added. */
  score(text: string): Float32Array {
    const size = this.#lengths.length;
    const scores = new Float32Array(size);
    for (const term of new Set(analyze(text))) {
      const { documents = [], counts = [] } = this.#postings.get(term) ?? {};
      const rarity = Math.log(1 + (size - documents.length + 0.5) / (documents.length + 0.5));
      documents.forEach((document, at) => {
        const count = counts[at] ?? 0;
        const relativeLength = ((this.#lengths[document] ?? 0) * size) / this.#totalLength;
        const damping = SATURATION * (1 - LENGTH_PENALTY + LENGTH_PENALTY * relativeLength);
        scores[document] = (scores[document] ?? 0) + (rarity * count) / (count + damping);
      });
    }
    return scores;
  }
}
