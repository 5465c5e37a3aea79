import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { LRUCache } from "lru-cache";
import type { RouterSettings } from "../router-options.js";
import { within } from "../within.js";
import { isMostlyChinese, readsChinese, withoutChinese } from "./reads-chinese.js";
import { VectorCache } from "./vector-cache.js";
import { dot, toUnit, type Vector } from "./vector-math.js";

const TEXTS_PER_REQUEST = 128;
const QUERIES_KEPT = 2048;
/** A batch of skills may take this many times as long as a request. A local model is downloaded during the first. */
const BATCH_PATIENCE = 40;
/** After a failure the embedder rests for this many deadlines, so that requests do not each wait for it. */
const REST = 2;

/** The user's embeddings, with caches and deadlines. It never throws: what it cannot embed is absent. */
export class Embedder {
  readonly #cache?: VectorCache;
  /** Earlier messages come back each turn, and a turn asks about its request twice. */
  readonly #queries = new LRUCache<string, Promise<Vector>>({ max: QUERIES_KEPT });
  #dimensions?: number;
  #failedAt?: number;
  #readsChinese?: boolean;

  constructor(
    private readonly embeddings: EmbeddingsInterface,
    private readonly settings: RouterSettings,
  ) {
    this.#cache = VectorCache.open(embeddings, settings);
  }

  get isResting(): boolean {
    return this.#failedAt !== undefined && Date.now() - this.#failedAt < REST * this.settings.embedTimeoutMs;
  }

  /** A text that the model cannot read gets an empty vector. One that it failed on is absent. */
  async documents(texts: readonly string[]): Promise<Map<string, Vector>> {
    const vectors = new Map<string, Vector>();
    let readable = (text: string) => text;
    try {
      readable = await this.#readable(texts, withoutChinese);
      await this.#embedAll(texts.map(readable).filter(Boolean), vectors);
    } catch (error) {
      this.reportFailure(error);
    }
    vectors.set("", new Float32Array());
    return new Map(
      texts.flatMap((text) => (vectors.has(readable(text)) ? [[text, vectors.get(readable(text)) as Vector]] : [])),
    );
  }

  /** A vector for every text that the model can read, or undefined if it failed. */
  async queries(texts: readonly string[]): Promise<Map<string, Vector> | undefined> {
    if (this.isResting) return undefined;
    try {
      const embed = async () => {
        const readable = await this.#readable(texts, () => "");
        return Promise.all(texts.filter(readable).map(async (text) => [text, await this.#query(text)] as const));
      };
      const vectors = new Map(await within(this.settings.embedTimeoutMs, embed));
      this.#failedAt = undefined;
      return vectors;
    } catch (error) {
      for (const text of texts) this.#queries.delete(text);
      this.reportFailure(error);
      return undefined;
    }
  }

  reportFailure(error: unknown): void {
    if (this.#failedAt === undefined) process.emitWarning(`Skills are found by keyword until vectors work. ${error}`);
    this.#failedAt = Date.now();
  }

  /** An English-only model makes all Chinese look alike, so such text is left to keywords. */
  async #readable(texts: readonly string[], otherwise: (text: string) => string): Promise<(text: string) => string> {
    if (this.#readsChinese === undefined && texts.some(isMostlyChinese)) {
      this.#readsChinese = await readsChinese((probes) => this.#embedAll(probes, new Map()));
    }
    return (text) => (this.#readsChinese === false && isMostlyChinese(text) ? otherwise(text) : text);
  }

  async #embedAll(given: readonly string[], vectors: Map<string, Vector>): Promise<Map<string, Vector>> {
    const texts = [...new Set(given)];
    const cached = (await this.#cache?.read(texts)) ?? [];
    for (const [at, vector] of cached.entries()) if (vector) vectors.set(texts[at] ?? "", this.#checked(vector));
    const missing = texts.filter((text) => !vectors.has(text)).sort((a, b) => a.length - b.length);
    for (let start = 0; start < missing.length; start += TEXTS_PER_REQUEST) {
      const batch = missing.slice(start, start + TEXTS_PER_REQUEST);
      const timeoutMs = BATCH_PATIENCE * this.settings.embedTimeoutMs;
      const answers = await within(timeoutMs, () => this.embeddings.embedDocuments(batch));
      const entries = batch.map((text, at) => [text, this.#checked(toUnit(answers[at] ?? []))] as const);
      for (const [text, vector] of entries) vectors.set(text, vector);
      await this.#cache?.write(entries);
    }
    return vectors;
  }

  #query(text: string): Promise<Vector> {
    const vector =
      this.#queries.get(text) ?? this.embeddings.embedQuery(text).then((numbers) => this.#checked(toUnit(numbers)));
    this.#queries.set(text, vector);
    return vector;
  }

  /** hnswlib-node takes NaN without complaint, and one such vector spoils every search. */
  #checked(vector: Vector): Vector {
    if (vector.length === 0 || !Number.isFinite(dot(vector, vector)))
      throw new Error("The embedder returned something other than a list of numbers.");
    this.#dimensions ??= vector.length;
    if (vector.length === this.#dimensions) return vector;
    throw new Error(
      `Vectors had ${this.#dimensions} dimensions and now have ${vector.length}. If the model changed, set a new embeddingsId.`,
    );
  }
}
