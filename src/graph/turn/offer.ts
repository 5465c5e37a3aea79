import type { BaseMessage } from "@langchain/core/messages";
import { keepStable } from "../../retrievers/keep-stable.js";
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
export function searched(messages: readonly BaseMessage[], { model }: Scope): Conversation {
  return model ? messages : lastRequest(messages);
}

/** The skills to bind for the next round. They are ranked once a turn, and after that only a round's calls add any. */
export async function planOffer(
  messages: readonly BaseMessage[],
  turn: Turn,
  lastRound: readonly Call[],
  scope: Scope,
): Promise<string[]> {
  const { library, caller, model, emit } = scope;
  const found = lastRound.flatMap((call) => call.found ?? []);
  if (turn.offered && found.length === 0) return turn.offered;

  let offered: string[];
  if (turn.offered) offered = keepStable(turn.offered, found);
  else {
    const { skills } = await library.select(searched(messages, scope), { user: caller.user, routing: turn.routing });
    const isVisible = await library.access.visibleTo(caller.user);
    // With no model there is no prompt cache to keep warm.
    const earlier = (model ? lastOffered(messages) : []).filter((name) => {
      const skill = library.get(name);
      return skill && isVisible(skill);
    });
    offered = keepStable(
      earlier,
      skills.map(({ name }) => name),
    );
  }
  emit({ event: "offer", skills: offered });
  return offered;
}
