import type { BaseMessage } from "@langchain/core/messages";
import type { Call } from "../../tools/call.js";
import { type Conversation, lastRequest } from "../../tools/conversation.js";
import { noteOf } from "./note.js";
import type { Scope } from "./scope.js";
import type { Turn } from "./turn.js";

/** The list that an earlier turn of this thread left bound. */
export function lastOffered(messages: readonly BaseMessage[]): string[] {
  return noteOf(messages.findLast((message) => noteOf(message).offered)).offered ?? [];
}

/** With no model a command stands alone: nothing could read the earlier turns, so they would only rerun old commands. */
export function searched(messages: readonly BaseMessage[], { isCommandRouter }: Scope): Conversation {
  return isCommandRouter ? lastRequest(messages) : messages;
}

/** The skills to bind for the next round. They are ranked once a turn, and after that only a round's calls add any. */
export async function planOffer(
  messages: readonly BaseMessage[],
  turn: Turn,
  lastRound: readonly Call[],
  scope: Scope,
): Promise<string[]> {
  const { library, caller, config, emit } = scope;
  const { user } = caller;
  const found = lastRound.flatMap((call) => call.found ?? []);
  if (turn.offered && found.length === 0) return turn.offered;
  if (turn.offered) {
    const offered = await library.extendOffer(turn.offered, found, { user });
    emit({ event: "offer", skills: offered });
    return offered;
  }

  const { skills, ranking, degraded } = await library.select(searched(messages, scope), {
    user,
    config,
    routing: turn.routing,
  });
  const wanted = skills.map(({ name }) => name);
  // With no model there is no prompt cache to keep warm. A canary has to match clearly in each turn.
  const earlier = (scope.isCommandRouter ? [] : lastOffered(messages)).filter(
    (name) => wanted.includes(name) || library.get(name)?.status !== "canary",
  );
  const offered = earlier.length > 0 ? await library.extendOffer(earlier, wanted, { user }) : wanted;
  emit({ event: "offer", skills: offered, ranking, degraded });
  return offered;
}
