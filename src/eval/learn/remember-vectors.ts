import type { EmbeddingsInterface } from "@langchain/core/embeddings";

/** Learning builds a library for each setting that it tries, and this keeps it to one embedding of each text. */
export function rememberVectors(embeddings: EmbeddingsInterface): EmbeddingsInterface {
  const queries = new Map<string, number[]>();
  const documents = new Map<string, number[]>();
  const remembering: EmbeddingsInterface = {
    async embedQuery(text) {
      const vector = queries.get(text) ?? (await embeddings.embedQuery(text));
      queries.set(text, vector);
      return vector;
    },
    async embedDocuments(texts) {
      const fresh = [...new Set(texts.filter((text) => !documents.has(text)))];
      const vectors = fresh.length > 0 ? await embeddings.embedDocuments(fresh) : [];
      for (const [at, text] of fresh.entries()) documents.set(text, vectors[at] ?? []);
      return texts.map((text) => documents.get(text) ?? []);
    },
  };
  // The vector cache knows a model by its fields, so those must show through.
  return Object.setPrototypeOf(remembering, embeddings);
}
