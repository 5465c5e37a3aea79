import type { BaseMessage } from "@langchain/core/messages";
import { textOf } from "../tools/conversation.js";

const EARLIER_MESSAGES = 6;
const MOST_CLAUSES = 14;
const LONGEST_TEXT = 2000;
const CLAUSE_BREAK =
  /[.?!]\s+|[;。\n]|[?!](?=\p{Script=Han})|,? (?:and then|and also|then|as well as)\b|, (?:and|also|plus)\b| and (?=\w+ (?:the|a|an|my|me|our|all|some|it|them)\b)|,?(?:然后|并且|另外|同时|顺便|接着|以及|还有)|,[再并也还]/iu;

export interface Said {
  text: string;
  byUser: boolean;
}

/** The texts that a conversation is searched by. */
export interface Request {
  text: string;
  /** The parts of `text` that may each ask for something. Empty when there is only one. */
  clauses: string[];
  /** What was said before, latest first. */
  earlier: Said[];
}

export function readRequest(messages: readonly BaseMessage[]): Request {
  const last = messages.findLastIndex(({ type }) => type === "human");
  const earlier: Said[] = [];
  for (let at = last - 1; at >= 0 && earlier.length < EARLIER_MESSAGES; at--) {
    const message = messages[at];
    const said = message?.type === "human" || message?.type === "ai" ? tidy(textOf(message)) : "";
    if (said) earlier.push({ text: said, byUser: message?.type === "human" });
  }
  const message = messages[last];
  const text = message ? tidy(textOf(message)) : "";
  return { text, clauses: clausesOf(text), earlier };
}

/** Around a long paste, the request stands at the start or at the end. */
export function tidy(text: string, longest = LONGEST_TEXT): string {
  const kept = text.length > longest ? `${text.slice(0, longest / 2)}\n${text.slice(1 - longest / 2)}` : text;
  return kept.normalize("NFKC").trim();
}

function clausesOf(text: string): string[] {
  const clauses = text
    .split(CLAUSE_BREAK)
    .map((clause) => clause.trim())
    .filter((clause) => /\p{L}{2}/u.test(clause));
  return clauses.length > 1 ? clauses.toSpliced(MOST_CLAUSES / 2, Math.max(0, clauses.length - MOST_CLAUSES)) : [];
}
