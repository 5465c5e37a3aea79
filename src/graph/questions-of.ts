import { INTERRUPT, isInterrupted } from "@langchain/langgraph";
import type { Ask, Question } from "../tools/check/question.js";

/** The questions that a run paused on. Empty if it did not pause. */
export function questionsOf(result: unknown): Question[] {
  return isInterrupted<Partial<Ask>>(result) ? result[INTERRUPT].flatMap(({ value }) => value?.questions ?? []) : [];
}
