import { randomUUID } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setImmediate as pause } from "node:timers/promises";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseStore } from "@langchain/core/stores";
import pLimit from "p-limit";
import { fingerprint } from "../../tools/json.js";
import { dot, type Vector } from "./vector-math.js";

const FORMAT = 1;
const FILES_AT_ONCE = 16;
const READS_BETWEEN_PAUSES = 128;
const MODEL_FIELDS = ["model", "modelName", "modelId", "azureOpenAIApiDeploymentName"];
const VARIANT_FIELDS = ["dimensions", "outputDimensionality", "pooling", "dtype", "taskType", "inputType", "baseUrl"];

type ByteStore = Pick<BaseStore<string, Uint8Array>, "mget" | "mset">;

export interface VectorCacheOptions {
  /** Where skills' vectors are kept between runs: a folder, a LangChain store of bytes, or `false`. Default: `~/.cache/skillgraph`. */
  vectorCache?: string | ByteStore | false;
  /** Names the embedder in that cache. Default: its class, model and settings. One with no model name is not cached. */
  embeddingsId?: string;
}

/** Unit vectors by text and model. It only saves work, so a fault in it is a miss and never an error. */
export class VectorCache {
  private constructor(
    private readonly store: ByteStore,
    private readonly model: string,
  ) {}

  static open(embeddings: EmbeddingsInterface, options: VectorCacheOptions): VectorCache | undefined {
    const { vectorCache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "skillgraph") } = options;
    const model = options.embeddingsId ?? identify(embeddings);
    if (!vectorCache || !model) return undefined;
    return new VectorCache(typeof vectorCache === "string" ? folderStore(vectorCache) : vectorCache, model);
  }

  async read(texts: readonly string[]): Promise<(Vector | undefined)[]> {
    const found = await this.store.mget(texts.map((text) => this.#key(text))).catch(() => []);
    return found.map((bytes) => {
      if (!bytes || bytes.length % 4 !== 0) return undefined;
      const vector = new Float32Array(new Uint8Array(bytes).buffer);
      // A file that was cut short or overwritten no longer holds a unit vector.
      return Math.abs(dot(vector, vector) - 1) < 1e-5 ? vector : undefined;
    });
  }

  async write(entries: readonly (readonly [string, Vector])[]): Promise<void> {
    await this.store
      .mset(entries.map(([text, vector]) => [this.#key(text), new Uint8Array(vector.buffer)]))
      .catch((error) => process.emitWarning(`Vectors could not be cached, so a restart will embed again: ${error}`));
  }

  #key(text: string): string {
    return fingerprint([FORMAT, this.model, text]).slice(0, 32);
  }
}

function identify(embeddings: EmbeddingsInterface): string | undefined {
  const fields = embeddings as unknown as Record<string, unknown> & { clientConfig?: { baseURL?: string } };
  if (!MODEL_FIELDS.some((field) => typeof fields[field] === "string")) return undefined;
  const settings = [...MODEL_FIELDS, ...VARIANT_FIELDS, "pipelineOptions", "pretrainedOptions"].map(
    (key) => fields[key],
  );
  // Local servers answer to any model name, so the address is part of what the model is.
  return fingerprint([embeddings.constructor.name, settings, fields.clientConfig?.baseURL]);
}

/** A file for each vector, written whole and then renamed, so that processes can share the folder. */
function folderStore(folder: string): ByteStore {
  const limit = pLimit(FILES_AT_ONCE);
  const pathOf = (key: string) => join(folder, "vectors", key.slice(0, 2), key.slice(2));
  return {
    // Files this small are read several times faster without the thread pool. The pauses let requests through.
    mget: async (keys) => {
      const found: (Uint8Array | undefined)[] = [];
      for (const key of keys) {
        const path = pathOf(key);
        found.push(existsSync(path) ? readFileSync(path) : undefined);
        if (found.length % READS_BETWEEN_PAUSES === 0) await pause();
      }
      return found;
    },
    mset: async (entries) => {
      await limit.map(entries, async ([key, bytes]) => {
        const draft = `${pathOf(key)}.${randomUUID()}`;
        await mkdir(dirname(draft), { recursive: true, mode: 0o700 });
        await writeFile(draft, bytes);
        await rename(draft, pathOf(key));
      });
    },
  };
}
