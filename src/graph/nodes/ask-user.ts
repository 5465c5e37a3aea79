import type { SkillState, SkillUpdate } from "../state.js";
import { interruptFor } from "../turn/interrupt-for.js";
import { answerCalls, questionMessage } from "../turn/paused-round.js";
import type { Scope } from "../turn/scope.js";

/** A resumed node starts again from its first line, so this one asks and does nothing else. */
export async function askUser({ calls, draft, messages }: SkillState, scope: Scope): Promise<SkillUpdate> {
  const resumed = interruptFor(calls);
  if (resumed) return { calls: await answerCalls(calls, resumed.reply, messages, scope) };
  return { messages: draft ? [questionMessage({ draft, calls })] : [], draft: null, calls: [] };
}
