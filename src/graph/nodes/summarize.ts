import { type BaseMessageLike, coerceMessageLikeToMessage } from "@langchain/core/messages";
import { Command, ParentCommand } from "@langchain/langgraph";
import type { SkillState, SkillUpdate } from "../state.js";
import { roundMessages } from "../turn/round-messages.js";

/** Writes the round into the transcript once its last call has finished. A tool's handoff takes effect here. */
export function summarize({ draft, calls, turn, messages: earlier }: SkillState): SkillUpdate {
  if (!draft || calls.some(({ stage }) => stage !== "done")) return {};
  const commands = calls.flatMap(({ outcome }) => (outcome?.status === "ok" && outcome.command) || []);
  const added = commands.flatMap((command) => command.messages ?? []) as BaseMessageLike[];
  const messages = [...roundMessages(draft, calls), ...added.map(coerceMessageLikeToMessage)];

  const handoff = commands.find(({ toParent }) => toParent);
  if (!handoff) return { messages, draft: null, turn: { ...turn, round: turn.round + 1 } };
  const update = { ...handoff.update, messages: [...earlier, ...messages] };
  throw new ParentCommand(new Command({ graph: Command.PARENT, goto: handoff.goto, update }));
}
