import type { SkillState, SkillUpdate } from "../state.js";
import { roundMessages } from "../turn/round-messages.js";

/** Writes the round into the transcript once its last call has finished. */
export function summarize({ draft, calls, turn }: SkillState): SkillUpdate {
  if (!draft || calls.some(({ stage }) => stage !== "done")) return {};
  return { messages: roundMessages(draft, calls), draft: null, turn: { ...turn, round: turn.round + 1 } };
}
