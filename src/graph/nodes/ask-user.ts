import { HumanMessage } from "@langchain/core/messages";
import type { SkillState, SkillUpdate } from "../state.js";
import { interruptFor } from "../turn/interrupt-for.js";
import { answerCalls, questionMessage } from "../turn/paused-round.js";
import type { Scope } from "../turn/scope.js";

/** A resumed node starts again from its first line, so this one asks and does nothing else. */
export async function askUser({ calls, draft, messages }: SkillState, scope: Scope): Promise<SkillUpdate> {
  const resumed = interruptFor(calls);
  const answered = resumed && (await answerCalls(calls, resumed.reply, messages, scope));
  if (answered) return { calls: answered };
  // The questions become a message: the turn's last if nothing can pause, or the one before the user's new request.
  const question = draft ? [questionMessage({ draft, calls })] : [];
  const request = resumed ? [new HumanMessage(String(resumed.reply))] : [];
  return { messages: [...question, ...request], draft: null, calls: [] };
}
