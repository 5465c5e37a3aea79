import { isWord, queryTerms, type Terms } from "./analyze.js";
import { bestSlots } from "./best-slots.js";
import type { Request } from "./read-request.js";
import type { Weights } from "./router-options.js";
import type { Profile, SkillIndex } from "./skill-index.js";
import { T } from "./T.js";
import type { Similarity } from "./vectors/vector-index.js";
import type { Vector } from "./vectors/vector-math.js";

/** One thing to search by: the request, one of its clauses, or the earlier messages taken together. */
export interface Query {
  terms: Terms;
  vector?: Vector;
}

export interface Queries {
  request: Query;
  clauses: Query[];
  history: Query[];
}

export function toQueries({ text, clauses, earlier }: Request, vectors?: ReadonlyMap<string, Vector>): Queries {
  const queryOf = (said: string) => ({ terms: queryTerms(said), vector: vectors?.get(said) });
  return { request: queryOf(text), clauses: clauses.map(queryOf), history: earlier.map(queryOf) };
}

/** What one query says for each skill. */
export class Evidence {
  /** The slots that keywords put first. */
  readonly shortlist: number[];
  readonly similarity?: Similarity;
  readonly words: Set<string>;
  readonly #scores: Float32Array;
  readonly #keywordScale: number;
  readonly #vectorScale: number;

  constructor(
    private readonly index: SkillIndex,
    readonly query: Query,
    allows: (slot: number) => boolean,
    readonly weights: Weights,
    count: number,
  ) {
    const { terms, vector } = query;
    this.#scores = index.keywords.score(terms);
    this.shortlist = bestSlots(this.#scores, count, allows);
    this.similarity = vector && index.vectors.similarityTo(vector);
    this.words = new Set([...terms.keys()].filter(isWord));
    // Long requests match more words by chance, so a score is set against the best one and against all that was said.
    const best = this.#scores[this.shortlist[0] ?? -1] ?? 0;
    this.#keywordScale =
      weights.keywords / ((T.kt ?? 0.5) * best + (T.km ?? 0.1) * index.keywords.mass(terms) + (T.kc ?? 0.6));
    const han = [...this.words].filter((word) => word.length === 1 && word >= "\u3040").length;
    this.#vectorScale = weights.vectors * (T.vw ?? 2) * (han * 3 > this.words.size ? (T.zh ?? 0.3) : 1);
  }

  keywords({ slot, nameWords }: Profile): number {
    const score = this.#scores[slot] ?? 0;
    if (score === 0) return 0;
    let said = 0;
    for (const word of nameWords) if (this.words.has(word)) said++;
    return score * this.#keywordScale * (1 + (T.cov ?? 0.15) * (said / (nameWords.length || 1)) ** 2);
  }

  vectors({ slot }: Profile): number {
    return this.#vectorScale * Math.max(0, this.similarity?.(this.index.vectors.get(slot)) ?? 0);
  }

  total(profile: Profile): number {
    return this.keywords(profile) + this.vectors(profile);
  }
}
