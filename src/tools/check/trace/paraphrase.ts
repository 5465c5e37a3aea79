import type { Paraphrase } from "../check-options.js";
import type { Leaf } from "../param.js";
import type { Passage } from "./passage.js";
import { takeSecondLook } from "./second-look.js";
import { findSimilar } from "./similar.js";

const RECENT_PASSAGES = 12;
/** Each is a model call, and a list can hold hundreds of values. */
const MOST_LOOKS = 8;

/** The names and choices that the user gave in other words. Only the user's words are read: a result could argue its own case. */
export async function clearParaphrases(
  leaves: readonly Leaf[],
  passages: readonly Passage[],
  { embeddings, secondLook }: Paraphrase,
): Promise<Leaf[]> {
  if (!embeddings && !secondLook) return [];
  const said = passages.filter(({ from, text }) => from === "user" && text).slice(0, RECENT_PASSAGES);
  const texts = said.map(({ text }) => text);
  const cleared: Leaf[] = [];
  try {
    if (embeddings) cleared.push(...(await findSimilar(leaves, texts, embeddings)));
    if (!secondLook) return cleared;
    const left = leaves.filter((leaf) => !cleared.includes(leaf)).slice(0, MOST_LOOKS);
    const verdicts = await Promise.all(left.map((leaf) => takeSecondLook(leaf, said, secondLook)));
    cleared.push(...left.filter((_, at) => verdicts[at]));
  } catch (error) {
    process.emitWarning(`A paraphrase could not be checked, so the user is asked: ${error}`);
  }
  return cleared;
}
