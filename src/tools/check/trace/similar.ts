import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { cosineSimilarity } from "@langchain/core/utils/math";
import { distance } from "fastest-levenshtein";
import { LRUCache } from "lru-cache";
import { optionsOf } from "../../schema/json-schema.js";
import type { Leaf } from "../param.js";
import { HAN, wordsOf } from "../values/text.js";
import { significant } from "./match-text.js";

const MOST_PHRASES = 200;
/** On a scale where unrelated words score 0 and the same words 1. */
const LEAST = { name: 0.8, choice: 0.4, lead: 0.15 };
/** Embedders differ in what they give unrelated texts, from 0.1 to 0.8. These find that floor. */
const UNRELATED = ["walnut", "voltage", "sonnet", "glacier", "invoice", "elbow"];

const SAME_IN_BOTH = ["library", "图书馆"] as const;

const caches = new WeakMap<EmbeddingsInterface, LRUCache<string, number[]>>();

/** The values that some short phrase of the user's is close to in meaning. */
export async function findSimilar(
  leaves: readonly Leaf[],
  said: readonly string[],
  embeddings: EmbeddingsInterface,
): Promise<Leaf[]> {
  const phrases = [...new Set(said.flatMap(phrasesIn))].slice(0, MOST_PHRASES);
  if (phrases.length === 0) return [];
  const plain = (value: unknown) => wordsOf(String(value)).join(HAN.test(String(value)) ? "" : " ") || "-";
  const rivalsOf = (leaf: Leaf) =>
    optionsOf(leaf.schema)
      ?.filter((option) => option !== leaf.value)
      .map(plain);
  const vectorOf = await embed(
    [
      ...UNRELATED,
      ...SAME_IN_BOTH,
      ...phrases,
      ...leaves.flatMap((leaf) => [plain(leaf.value), ...(rivalsOf(leaf) ?? [])]),
    ],
    embeddings,
  );
  const cosines = (text: string, others: string[]) => cosineSimilarity([vectorOf(text)], others.map(vectorOf))[0] ?? [];

  function scores(text: string, others = phrases): number[] {
    const floor = cosines(text, UNRELATED).reduce((sum, one) => sum + one) / UNRELATED.length;
    return cosines(text, others).map((cosine) => (cosine - floor) / (1 - floor));
  }

  // An embedder that does not know Chinese gives it scores that mean nothing.
  const knowsChinese = (scores(SAME_IN_BOTH[0], [SAME_IN_BOTH[1]])[0] ?? 0) > 0.6;
  // One brand is close to another, and is no other word for it.
  const properNames = new Set(
    said.flatMap((text) => text.match(/(?<=[^.!?\s] ?)\b[A-Z][a-z]+/g) ?? []).map((name) => name.toLowerCase()),
  );
  return leaves.filter((leaf) => {
    const value = plain(leaf.value);
    const rivals = rivalsOf(leaf);
    if (HAN.test(value) && !knowsChinese) return false;
    const isComparable = (phrase = "") =>
      (knowsChinese || !HAN.test(phrase)) &&
      (rivals ? !phrase.split(" ").some((word) => properNames.has(word)) : !looksAlike(value, phrase));
    const best = (text: string) => Math.max(...scores(text).filter((_, at) => isComparable(phrases[at])));
    const score = best(value);
    return rivals
      ? score >= LEAST.choice && rivals.every((rival) => score - best(rival) >= LEAST.lead)
      : score >= LEAST.name;
  });
}

/** Two different names are close for an embedder if they share a word or most letters, or are both Chinese. */
function looksAlike(name: string, phrase: string): boolean {
  if (HAN.test(name)) return HAN.test(phrase);
  return (
    distance(name, phrase) < name.length / 2 || significant(phrase).some((stem) => significant(name).includes(stem))
  );
}

/** Runs of one or two words, or of two to four Chinese characters. */
function phrasesIn(text: string): string[] {
  return (
    text
      .slice(0, 1000)
      .toLowerCase()
      .match(/\p{Script=Han}+|[a-z][a-z' -]*/gu) ?? []
  ).flatMap((run) => {
    const isChinese = HAN.test(run);
    const units = isChinese
      ? [...run]
      : run.split(" ").filter((word) => word.length > 1 && significant(word).length > 0);
    return (isChinese ? [2, 3] : [1, 2]).flatMap((size) =>
      units.slice(size - 1).map((_, at) => units.slice(at, at + size).join(isChinese ? "" : " ")),
    );
  });
}

async function embed(texts: string[], embeddings: EmbeddingsInterface): Promise<(text: string) => number[]> {
  const cache = caches.get(embeddings) ?? new LRUCache({ max: 5000 });
  caches.set(embeddings, cache);
  const vectors = new Map(texts.map((text) => [text, cache.get(text)]));
  const unknown = [...vectors.keys()].filter((text) => !vectors.get(text));
  for (const [at, vector] of (unknown.length > 0 ? await embeddings.embedDocuments(unknown) : []).entries()) {
    vectors.set(unknown[at] as string, vector);
    cache.set(unknown[at] as string, vector);
  }
  return (text) => vectors.get(text) ?? [];
}
