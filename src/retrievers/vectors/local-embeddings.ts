import type { FeatureExtractionPipeline } from "@huggingface/transformers";
import { Embeddings } from "@langchain/core/embeddings";
import { importOptional } from "../../tools/import-optional.js";

const TEXTS_PER_BATCH = 16;

export interface LocalEmbeddingsOptions {
  /** A Hugging Face model with ONNX weights, or a folder that holds one. */
  model?: string;
  /** How the model was trained to pool its tokens. Default: `"mean"`. */
  pooling?: "mean" | "cls";
}

class LocalEmbeddings extends Embeddings {
  #pipeline?: Promise<FeatureExtractionPipeline>;

  constructor(
    readonly model: string,
    readonly pooling: "mean" | "cls",
  ) {
    super({});
  }

  async embedDocuments(texts: string[]): Promise<number[][]> {
    this.#pipeline ??= this.#load();
    const extract = await this.#pipeline;
    // A batch is padded to its longest text, so like lengths go together.
    const byLength = texts.map((text, at) => ({ text, at })).sort((a, b) => a.text.length - b.text.length);
    const vectors: number[][] = [];
    for (let start = 0; start < byLength.length; start += TEXTS_PER_BATCH) {
      const batch = byLength.slice(start, start + TEXTS_PER_BATCH);
      const output = await extract(
        batch.map(({ text }) => text),
        { pooling: this.pooling, normalize: true },
      );
      const rows: number[][] = output.tolist();
      for (const [row, { at }] of batch.entries()) vectors[at] = rows[row] ?? [];
    }
    return vectors;
  }

  async embedQuery(text: string): Promise<number[]> {
    const [vector = []] = await this.embedDocuments([text]);
    return vector;
  }

  async #load(): Promise<FeatureExtractionPipeline> {
    try {
      const { pipeline } = await importOptional(
        "@huggingface/transformers",
        "localEmbeddings()",
        () => import("@huggingface/transformers"),
      );
      return await pipeline("feature-extraction", this.model, { dtype: "fp32" });
    } catch (error) {
      // A failed download should be tried again by the next caller.
      this.#pipeline = undefined;
      throw error;
    }
  }
}

/** Embeddings computed in this process. The model is downloaded on first use. */
export function localEmbeddings({
  model = "Xenova/all-MiniLM-L6-v2",
  pooling = "mean",
}: LocalEmbeddingsOptions = {}): Embeddings {
  return new LocalEmbeddings(model, pooling);
}
