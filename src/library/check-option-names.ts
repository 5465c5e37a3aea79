import { suggestion } from "../tools/spelling.js";
import type { SkillLibraryOptions } from "./skill-library.js";

/** Typed this way, a list of names cannot fall behind its interface. */
export type OptionNames<Options> = Record<keyof Options, true>;

export const LIBRARY_OPTIONS: OptionNames<SkillLibraryOptions> = {
  skills: true,
  overrides: true,
  authorize: true,
  audit: true,
  trace: true,
  phrases: true,
  paraphrase: true,
  embeddings: true,
  embeddingsId: true,
  embedTimeoutMs: true,
  vectorCache: true,
  vectorStore: true,
  domains: true,
  weights: true,
  thresholds: true,
  maxSkills: true,
  tokenBudget: true,
  retrieval: true,
  core: true,
  arbiter: true,
  verifier: true,
  modelTimeoutMs: true,
  learned: true,
};

/** A misspelt or misplaced `authorize` would otherwise open every skill to everyone. */
export function checkOptionNames(caller: string, options: object, known: object): void {
  const stray = Object.keys(options).find((name) => !Object.hasOwn(known, name));
  if (stray === undefined) return;
  const help = Object.hasOwn(LIBRARY_OPTIONS, stray)
    ? "Give it to createSkillLibrary."
    : suggestion(stray, Object.keys(known));
  throw new TypeError(`${caller} has no option "${stray}". ${help}`);
}
