import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { Learned } from "./lessons.js";
import type { DomainSettings } from "./selection.js";
import type { SkillVectorStore } from "./vectors/store-search.js";
import type { VectorCacheOptions } from "./vectors/vector-cache.js";

/** Each multiplies one part of a score. Zero turns the part off. */
export const DEFAULT_WEIGHTS = Object.freeze({
  keywords: 1,
  vectors: 1,
  history: 1,
  intent: 1,
  learned: 1,
  avoid: 1,
  domain: 1,
});

export const DEFAULT_THRESHOLDS = Object.freeze({
  /** Nothing is offered unless the best score is above this. Learning can raise it. */
  fit: 0.05,
  /** The same when vectors took part, since they give every skill some score. */
  fitWithVectors: 0.35,
  /** A skill is offered if it has this share of the best score. A weak best score lowers the bar. */
  offer: 0.45,
  /** The best skill is sure if the next has less than this share of its score. */
  sure: 0.8,
});

export type Weights = Record<keyof typeof DEFAULT_WEIGHTS, number>;
export type Thresholds = Record<keyof typeof DEFAULT_THRESHOLDS, number>;

export interface RouterOptions extends VectorCacheOptions {
  /** Any LangChain `Embeddings`. Without it, search is by keyword alone. */
  embeddings?: EmbeddingsInterface;
  /** How long a request waits for the embedder before keywords decide alone. Default: 3,000. */
  embedTimeoutMs?: number;
  /** Any LangChain `VectorStore`, to hold and search the skills' vectors. */
  vectorStore?: SkillVectorStore;
  domains?: Record<string, DomainSettings>;
  weights?: Partial<Weights>;
  thresholds?: Partial<Thresholds>;
  /** The most skills that search offers, before prerequisites. Default: 8. */
  maxSkills?: number;
  /** The most tokens that the offered skills' definitions may take, by estimate. Default: 6,000. */
  tokenBudget?: number;
  /** `false` offers `core` for every request. Default: `true`. */
  retrieval?: boolean;
  /** The skills to offer when `retrieval` is `false`. Default: all. */
  core?: readonly string[];
  /** Settles contested domains. Default: the graph's model in a graph, and none outside. `false` never asks. */
  arbiter?: BaseChatModel | false;
  /** Checks the candidates of an unsure selection, and drops those that do not fit. It costs a model call. */
  verifier?: BaseChatModel;
  /** How long to wait for the arbiter or the verifier before the scores decide. Default: 3,000. */
  modelTimeoutMs?: number;
  /** What `library.learned()` returned earlier. */
  learned?: Learned;
}

const DEFAULT_LIMITS = { embedTimeoutMs: 3000, modelTimeoutMs: 3000, maxSkills: 8, tokenBudget: 6000 };

export type RouterSettings = ReturnType<typeof readRouterOptions>;

export function readRouterOptions(options: RouterOptions) {
  if (options.vectorStore && !options.embeddings) throw new TypeError("vectorStore needs the embeddings option too.");
  const { embedTimeoutMs, modelTimeoutMs, maxSkills, tokenBudget } = options;
  return {
    ...options,
    ...withDefaults("", DEFAULT_LIMITS, { embedTimeoutMs, modelTimeoutMs, maxSkills, tokenBudget }),
    weights: withDefaults<Weights>("weights.", DEFAULT_WEIGHTS, options.weights),
    thresholds: withDefaults<Thresholds>("thresholds.", DEFAULT_THRESHOLDS, options.thresholds),
  };
}

function withDefaults<Numbers extends object>(prefix: string, defaults: Numbers, given: Partial<Numbers> = {}) {
  const set = Object.entries(given).filter(([, value]) => value !== undefined);
  for (const [key, value] of set) {
    if (!Object.hasOwn(defaults, key))
      throw new TypeError(`There is no ${prefix}${key}. Use one of: ${Object.keys(defaults).join(", ")}.`);
    if (typeof value !== "number" || !Number.isFinite(value) || value < 0)
      throw new TypeError(`Set ${prefix}${key} to a number of 0 or more.`);
  }
  return { ...defaults, ...Object.fromEntries(set) } as Numbers;
}
