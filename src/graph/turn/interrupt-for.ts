import { interrupt } from "@langchain/langgraph";
import type { Call } from "../../tools/call.js";
import { buildAsk, responseSchemaOf } from "../../tools/check/build-ask.js";
import type { Ask } from "../../tools/check/question.js";
import { openQuestions } from "./paused-round.js";

/** Pauses with all of the round's questions, and returns the reply. Undefined if the run has no checkpointer. */
export function interruptFor(calls: readonly Call[]): { reply: unknown } | undefined {
  const questions = openQuestions(calls);
  try {
    return { reply: interrupt<Ask, unknown>(buildAsk(questions), { responseSchema: responseSchemaOf(questions) }) };
  } catch (error) {
    // Servers and parent graphs supply a checkpointer, so only the attempt tells whether we can pause.
    if ((error as { lc_error_code?: string }).lc_error_code === "MISSING_CHECKPOINTER") return undefined;
    throw error;
  }
}
