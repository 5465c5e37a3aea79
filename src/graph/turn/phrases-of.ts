import type { BaseMessage } from "@langchain/core/messages";
import { type Phrases, phrasesFor } from "../../tools/check/phrases.js";
import type { Scope } from "./scope.js";

/** What to say to this user in this turn. */
export function phrasesOf(messages: readonly BaseMessage[], { library, caller }: Scope): Phrases {
  return phrasesFor(library.options, messages, caller.locale);
}
