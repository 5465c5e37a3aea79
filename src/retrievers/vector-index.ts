import type { EmbeddingsInterface } from "@langchain/core/embeddings";

const TEXTS_PER_REQUEST = 512;
const QUERIES_KEPT = 256;

/** An exact cosine scan. */
export class VectorIndex {
  readonly #vectors: Float32Array[] = [];
  /** classifyDomain and retrieveSkills ask about the same text, and earlier messages come back each turn. */
  readonly #queries = new Map<string, Float32Array>();

  constructor(private readonly embeddings: EmbeddingsInterface) {}

  async add(texts: readonly string[]): Promise<void> {
    for (let at = 0; at < texts.length; at += TEXTS_PER_REQUEST) {
      const vectors = await this.embeddings.embedDocuments(texts.slice(at, at + TEXTS_PER_REQUEST));
      this.#vectors.push(...vectors.map(toUnit));
    }
  }

  async score(text: string): Promise<Float32Array> {
    const query = this.#queries.get(text) ?? toUnit(await this.embeddings.embedQuery(text));
    if (this.#queries.size >= QUERIES_KEPT) this.#queries.clear();
    this.#queries.set(text, query);
    return Float32Array.from(this.#vectors, (vector) => {
      let sum = 0;
      for (let at = 0; at < vector.length; at++) sum += (vector[at] as number) * (query[at] as number);
      return sum;
    });
  }
}

function toUnit(vector: number[]): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return Float32Array.from(vector, (value) => value / length);
}
