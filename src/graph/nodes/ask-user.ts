import { interrupt } from "@langchain/langgraph";
import type { Ask } from "../../tools/check/question.js";
import type { SkillState, SkillUpdate } from "../state.js";
import { answerCalls, openQuestions, questionMessage } from "../turn/paused-round.js";
import type { Scope } from "../turn/scope.js";

/** A resumed node starts again from its first line, so this one asks and does nothing else. */
export async function askUser({ calls, draft, messages }: SkillState, scope: Scope): Promise<SkillUpdate> {
  let reply: unknown;
  try {
    reply = interrupt<Ask, unknown>({ questions: openQuestions(calls) });
  } catch (error) {
    // Servers and parent graphs supply a checkpointer, so only the attempt tells whether we can pause.
    if (!draft || (error as { lc_error_code?: string }).lc_error_code !== "MISSING_CHECKPOINTER") throw error;
    return { messages: [questionMessage({ draft, calls })], draft: null, calls: [] };
  }
  return { calls: await answerCalls(calls, reply, messages, scope) };
}
