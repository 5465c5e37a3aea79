import { isWord, queryTerms, type Terms } from "./analyze.js";
import { bestSlots } from "./best-slots.js";
import type { Request } from "./read-request.js";
import type { Weights } from "./router-options.js";
import type { Profile, SkillIndex } from "./skill-index.js";
import type { Similarity } from "./vectors/vector-index.js";
import { blend, type Vector } from "./vectors/vector-math.js";

/** These put a good match by words, and a good match by meaning, each near 1. */
const KEYWORD_SCALE = 0.8;
const VECTOR_SCALE = 2;
/** The gain for a skill whose whole name is in the request. */
const NAME_GAIN = 0.35;

/** One thing to search by: the request, one of its clauses, or an earlier message. */
export interface Query {
  terms: Terms;
  vector?: Vector;
}

export interface Queries {
  request: Query;
  clauses: Query[];
  history: (Query & { byUser: boolean })[];
}

export function toQueries({ text, clauses, earlier }: Request, vectors?: ReadonlyMap<string, Vector>): Queries {
  const queryOf = (said: string) => ({ terms: queryTerms(said), vector: blend([[vectors?.get(said), 1]]) });
  return {
    request: queryOf(text),
    clauses: clauses.map(queryOf),
    history: earlier.map((said) => ({ ...queryOf(said.text), byUser: said.byUser })),
  };
}

/** What one query says for each skill. */
export class Evidence {
  /** The slots that keywords put first. */
  readonly shortlist: number[];
  readonly similarity?: Similarity;
  #rarities?: Terms;
  readonly #scores: Float32Array;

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
  }

  /** The query's words, each with how much it says. */
  get rarities(): Terms {
    this.#rarities ??= new Map(
      [...this.query.terms].flatMap(([term, weight]) =>
        isWord(term) ? [[term, weight * this.index.keywords.rarity(term)]] : [],
      ),
    );
    return this.#rarities;
  }

  meaning({ slot }: Profile): number {
    return this.similarity?.(this.index.vectors.get(slot)) ?? 0;
  }

  keywords({ slot, nameWords }: Profile): number {
    const score = this.#scores[slot] ?? 0;
    if (score === 0) return 0;
    let said = 0;
    for (const word of nameWords) if (this.query.terms.has(word)) said++;
    return this.weights.keywords * KEYWORD_SCALE * score * (1 + NAME_GAIN * (said / (nameWords.length || 1)));
  }

  vectors(profile: Profile): number {
    return this.weights.vectors * VECTOR_SCALE * Math.max(0, this.meaning(profile));
  }

  total(profile: Profile): number {
    return this.keywords(profile) + this.vectors(profile);
  }
}
