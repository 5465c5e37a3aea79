import type { SkillLibrary } from "../../library/skill-library.js";
import { embeddingText } from "../../retrievers/skill-text.js";
import type { CaseResult } from "../evaluate/eval-report.js";

/** A request, the text of a skill that serves it, and the text of the best-ranked skill that does not. */
export interface TrainingPair {
  anchor: string;
  positive: string;
  negative?: string;
  skill: string;
}

export function trainingPairs(library: SkillLibrary, results: readonly CaseResult[]): TrainingPair[] {
  const textOf = (name = "") => {
    const skill = library.get(name);
    return skill && embeddingText(skill);
  };
  return results.flatMap(({ input, history = [], expected, targets, ranking }) => {
    const anchor = [...history.slice(-2).map(({ content }) => content), input].join("\n");
    const negative = textOf(ranking.find((name) => !targets.includes(name)));
    return expected.map((skill) => ({ anchor, positive: textOf(skill) ?? skill, negative, skill }));
  });
}
