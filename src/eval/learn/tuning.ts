import type { Learned, Thresholds, Weights } from "../../retrievers/index.js";
import { isObject } from "../../tools/json.js";
import { InputError } from "../input-error.js";
import { readJson } from "../read-input.js";

export const TUNING_FORMAT = 1;

/** What feedback has taught. Spread it into the options of `createSkillLibrary`. */
export interface Tuning {
  learned?: Learned;
  weights?: Partial<Weights>;
  thresholds?: Partial<Thresholds>;
}

/** Reads what `skillgraph learn` saved, or a saved `library.learned()`. The library checks the contents. */
export async function readTuning(path: string): Promise<Tuning> {
  const saved = readJson(path);
  if (isObject(saved) && "lessons" in saved) return { learned: saved as Learned };
  if (!isObject(saved) || saved.format !== TUNING_FORMAT || !isObject(saved.learned)) {
    throw new InputError(`${path} is not what \`skillgraph learn\` saves in format ${TUNING_FORMAT}.`);
  }
  const { learned, weights, thresholds } = saved as Tuning;
  return { learned, weights, thresholds };
}
