import type { BaseMessage } from "@langchain/core/messages";
import { READ_RESULT } from "../../alias.js";
import { textOf } from "../../conversation.js";
import { toJson } from "../../json.js";
import type { CheckContext } from "../check-context.js";
import type { Resolved } from "../question.js";
import { callsOfResults, isSuccess, noteOn } from "../results.js";
import { agrees, readPosition } from "../values/replies.js";
import { Passage } from "./passage.js";

/** What a conversation offers as sources, newest first. */
export interface Evidence {
  passages: Passage[];
  /** Names that earlier calls resolved. The transcript shows only their ids. */
  resolved: Resolved[];
}

const PROPOSES =
  /[?？吗]|\b(?:confirm|verify|check|ensure|sure|shall|should i|would you|do you want|you want|you'd like|how about|suggest|recommend|propose|i can|i will|i'll|let me know|correct|right)\b|确认|是否|建议|可以|如何/i;

export function evidenceIn(context: CheckContext): Evidence {
  const { messages, user, timeZone, locale } = context;
  const calls = callsOfResults(messages);
  const passage = (from: Passage["from"], read: () => string, prompt?: Passage) =>
    new Passage(read, from, context, prompt);
  const passages = [passage("host", () => valuesIn([context.context, user?.id, timeZone, locale]))];
  const resolved: Resolved[] = [];
  const pagedArgs: unknown[] = [];

  for (const [at, message] of messages.entries()) {
    const note = noteOn(message);
    resolved.push(...(note.resolved ?? []));
    if (note.answers) passages.push(passage("user", () => valuesIn(note.answers)));
    if (message.type === "system") passages.push(passage("host", () => textOf(message)));
    else if (isSuccess(message)) {
      const args = calls.get(message)?.map((call) => call.args);
      if ("ref" in note) pagedArgs.push(args);
      // A later page of a result can echo the first call's arguments too.
      const echoed = message.name === READ_RESULT ? pagedArgs : args;
      passages.push(
        passage(
          "result",
          () => unescaped(textOf(message)),
          passage("result", () => valuesIn(echoed)),
        ),
      );
    } else if (isFromUser(message)) {
      const before = messages[at - 1]?.type === "ai" ? messages[at - 1] : undefined;
      if (before) passages.push(passage("user", () => accepted(before, textOf(message))));
      passages.push(passage("user", () => textOf(message), before && passage("host", () => textOf(before))));
    }
  }
  return { passages: passages.reverse(), resolved };
}

/** LangChain's summarization middleware files the model's summary as a human message. */
function isFromUser({ type, additional_kwargs }: BaseMessage): boolean {
  return type === "human" && additional_kwargs?.lc_source !== "summarization";
}

/** The part of the model's message that the user's reply takes up: all of a proposal, or one line of a list. */
function accepted(message: BaseMessage, reply: string): string {
  const text = textOf(message);
  const position = reply.length < 40 ? readPosition(reply) : undefined;
  if (position !== undefined) {
    const lines = text.split("\n").filter((line) => new RegExp(`^\\s*${Math.trunc(position)}[.)、]`).test(line));
    return lines.length === 1 ? (lines[0] ?? "").replace(/^\s*\d+./, "") : "";
  }
  if (!agrees(reply)) return "";
  const asked = noteOn(message).paused?.calls?.flatMap(({ questions = [] }) => questions);
  if (asked) return valuesIn(asked.map(({ guess, args }) => guess ?? args));
  // A yes does not pick among alternatives.
  return PROPOSES.test(text) && !/\bwhich (?:one|of|would|do)\b|^which\b|哪|还是/i.test(text) ? text : "";
}

function valuesIn(value: unknown): string {
  const lines = (inner: unknown): string[] =>
    typeof inner === "object" ? Object.values(inner ?? {}).flatMap(lines) : [String(inner)];
  return lines(toJson(value)).join("\n");
}

/** JSON as lines of text. Parsing it instead would round long ids. */
function unescaped(text: string): string {
  return text
    .replace(/\\(?:u[\da-f]{4}|["\\/nrt])/gi, (sequence) =>
      /^\\[NRTU]/.test(sequence) ? sequence : JSON.parse(`"${sequence}"`),
    )
    .replace(/,(?=["{])/g, ",\n");
}
