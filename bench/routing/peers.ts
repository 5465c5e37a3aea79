import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { type EmbeddingModel, jsonSchema, tool } from "ai";
import { createToolIndex } from "toolpick";
import type { CaseRow, ToolRow } from "../datasets.js";

/** The five best names for a text. */
export type Search = (text: string) => Promise<string[]>;

/** What a peer is given. Each is scored with both, and keeps the better. */
export const PEER_INPUTS = [
  ({ input }: CaseRow) => input,
  ({ history = [], input }: CaseRow) => [...history.slice(-2).map(({ content }) => content), input].join("\n"),
];

export async function toolpick(tools: ToolRow[], embeddings?: EmbeddingsInterface): Promise<Search> {
  const embeddingModel: EmbeddingModel | undefined = embeddings && {
    specificationVersion: "v3",
    provider: "local",
    modelId: "local",
    maxEmbeddingsPerCall: Number.POSITIVE_INFINITY,
    supportsParallelCalls: false,
    doEmbed: async ({ values }) => ({ embeddings: await embeddings.embedDocuments(values), warnings: [] }),
  };
  const entries = tools.map(({ name, description, parameters }) => [
    name,
    tool({ description, inputSchema: jsonSchema(parameters) }),
  ]);
  const index = createToolIndex(Object.fromEntries(entries), { embeddingModel });
  await index.warmUp();
  return (text) => index.select(text, { maxTools: 5, adaptive: false });
}

/** `share` × cosine over name and description, and the rest × the share of the request's words that they hold. */
export async function blend(tools: ToolRow[], share: number, embeddings?: EmbeddingsInterface): Promise<Search> {
  const texts = tools.map(({ name, description }) => `${name}: ${description}`);
  const vectors = ((await embeddings?.embedDocuments(texts)) ?? []).map((vector) => Float32Array.from(vector));
  const words = texts.map(wordsOf);
  return async (text) => {
    const query = Float32Array.from((await embeddings?.embedQuery(text)) ?? []);
    const asked = share < 1 ? [...wordsOf(text)] : [];
    const scored = tools.map(({ name }, at) => {
      const vector = vectors[at] ?? query;
      let cosine = 0;
      for (let axis = 0; axis < query.length; axis++) cosine += (query[axis] as number) * (vector[axis] as number);
      const overlap = asked.filter((word) => words[at]?.has(word)).length / (asked.length || 1);
      return { name, score: share * cosine + (1 - share) * overlap };
    });
    return scored
      .sort((a, b) => b.score - a.score)
      .slice(0, 5)
      .map(({ name }) => name);
  };
}

function wordsOf(text: string): Set<string> {
  const spaced = text.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return new Set(spaced.match(/\p{Script=Han}|[a-z\d]+/gu));
}
