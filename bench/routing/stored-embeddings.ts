import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { localEmbeddings } from "skillgraph";
import { toList } from "../../src/retrievers/vectors/vector-math.js";

const KEY_BYTES = 16;
const TEXTS_PER_WRITE = 256;

/** A real model whose every answer is kept on disk, so that reruns are quick and timings leave the embedder out. */
export function storedEmbeddings(model: string): EmbeddingsInterface {
  const folder = join(tmpdir(), "skillgraph-bench");
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `${encodeURIComponent(model)}.v1.bin`);
  const known = new Map<string, Float32Array>();
  const file = new Uint8Array(existsSync(path) ? readFileSync(path) : []).buffer;
  for (let at = 0; at < file.byteLength; ) {
    const [size = 0] = new Uint32Array(file, at + KEY_BYTES, 1);
    known.set(Buffer.from(file, at, KEY_BYTES).toString("hex"), new Float32Array(file, at + KEY_BYTES + 4, size));
    at += KEY_BYTES + 4 + size * 4;
  }

  const embeddings = localEmbeddings({ model });
  const keyOf = (text: string) => createHash("md5").update(text).digest("hex");
  async function embedDocuments(texts: string[]): Promise<number[][]> {
    const missing = [...new Set(texts)].filter((text) => !known.has(keyOf(text))).sort((a, b) => a.length - b.length);
    for (let start = 0; start < missing.length; start += TEXTS_PER_WRITE) {
      const batch = missing.slice(start, start + TEXTS_PER_WRITE);
      const records = (await embeddings.embedDocuments(batch)).flatMap((numbers, at) => {
        const [key, vector] = [keyOf(batch[at] ?? ""), Float32Array.from(numbers)];
        known.set(key, vector);
        return [Buffer.from(key, "hex"), Buffer.from(Uint32Array.of(vector.length).buffer), Buffer.from(vector.buffer)];
      });
      appendFileSync(path, Buffer.concat(records));
    }
    return texts.map((text) => toList(known.get(keyOf(text)) ?? new Float32Array()));
  }
  return { embedDocuments, embedQuery: async (text) => (await embedDocuments([text]))[0] ?? [] };
}
