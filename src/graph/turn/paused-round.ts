import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { Call } from "../../tools/call.js";
import { applyReply } from "../../tools/check/apply-reply.js";
import { type Question, questionsAsText } from "../../tools/check/question.js";
import { lastRequest } from "../../tools/conversation.js";
import { checkContextOf } from "./check-context-of.js";
import { guardReply } from "./confirmations.js";
import { noted, noteOf, type PausedRound } from "./note.js";
import type { Scope } from "./scope.js";

export function openQuestions(calls: readonly Call[]): Question[] {
  return calls.flatMap((call) => (call.stage === "ask" && call.questions) || []);
}

/** The round with the reply in it. Undefined if the reply is a new request. */
export function answerCalls(
  calls: readonly Call[],
  reply: unknown,
  messages: readonly BaseMessage[],
  scope: Scope,
): Promise<Call[] | undefined> {
  const { library } = scope;
  return applyReply(calls, guardReply(calls, reply), {
    ...checkContextOf(messages, scope),
    options: library.options,
    skillNamed: (name) => library.get(name),
  });
}

/** The round's questions as an ordinary message, which carries the round so that the next message can continue it. */
export function questionMessage(paused: PausedRound): AIMessage {
  return new AIMessage({ content: questionsAsText(openQuestions(paused.calls)), response_metadata: noted({ paused }) });
}

/** The round that the user's newest message answers, if it answers one. Otherwise that message is a new request. */
export async function continueRound(messages: readonly BaseMessage[], scope: Scope): Promise<PausedRound | undefined> {
  const { paused } = noteOf(messages.at(-2));
  if (!paused || messages.at(-1)?.type !== "human") return undefined;
  // A model reads an answer in the transcript better than we do, but only we can record a yes.
  if (!scope.isCommandRouter && openQuestions(paused.calls).some(({ kind }) => kind !== "confirm")) return undefined;
  // Messages can come from a client, so nothing in them counts as checked or as a result. A refusal stands.
  const unchecked = paused.calls.map(
    (call): Call =>
      call.stage === "ask" || call.outcome?.status === "cancelled"
        ? call
        : { ...call, stage: "check", outcome: undefined },
  );
  const calls = await answerCalls(unchecked, lastRequest(messages), messages, scope);
  const wasAnswered = calls?.some(({ stage }, at) => unchecked[at]?.stage === "ask" && stage !== "ask");
  // A short reply that is no answer may still be a request, and is taken as one if it names a skill.
  const isRequest = async () =>
    !scope.isCommandRouter ||
    (await scope.library.select(lastRequest(messages), scope.caller)).skills.some(({ score }) => score > 0);
  return calls && (wasAnswered || !(await isRequest())) ? { ...paused, calls } : undefined;
}
