import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createSkillGraph, type SkillGraph } from "../graph/create-skill-graph.js";
import { requestIdOf } from "../graph/index.js";
import { questionsOf } from "../graph/questions-of.js";
import type { SkillEvent } from "../graph/turn/events.js";
import type { TurnOptions } from "../graph/turn/scope.js";
import { messageOf } from "../library/loaders/load-error.js";
import { questionsAsText } from "../tools/check/question.js";
import { textOf } from "../tools/conversation.js";
import type { Caller } from "../tools/skill-spec.js";
import { note, print } from "./terminal.js";

const FEEDBACK = /^\/(good|bad|expected)(?:\s+(.*))?$/;

export interface ChatOptions extends TurnOptions {
  /** Runs this one turn and returns. */
  request?: string;
  context?: Caller;
  /** Prints each step as a line of JSON. */
  json?: boolean;
  /** Says how to get a model, when there is none. */
  modelHint: string;
}

/** A chat on standard input and output that shows each step of a turn. Returns false if a turn could not finish. */
export async function terminalChat({ request, context, json, modelHint, ...options }: ChatOptions): Promise<boolean> {
  const { library, model } = options;
  const graph = createSkillGraph({ ...options, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: randomUUID() }, context: { ...context } };
  const tell = json ? note : print;
  const show = (event: object, text: string) => print(json ? JSON.stringify(event) : text);
  if (!model) tell(`No language model is in use: requests are matched to skills by search. ${modelHint}`);
  if (!request) tell("Type a request in English or Chinese. Ctrl-D ends the chat.");
  if (!request && library.options.trace) tell("After a reply, give feedback with /good, /bad or /expected SKILL.");

  const terminal = createInterface({ input: process.stdin, output: json ? process.stderr : process.stdout });
  const lines = terminal[Symbol.asyncIterator]();
  async function readLine(): Promise<string | undefined> {
    for (;;) {
      if (process.stdin.isTTY) terminal.prompt();
      const { value, done } = await lines.next();
      if (done || value.trim()) return value?.trim();
    }
  }

  let requestId: string | undefined;
  /** Prints one run, and returns whether it ended on a question. */
  async function showRun(input: Parameters<SkillGraph["stream"]>[0]): Promise<boolean> {
    let last: { messages: BaseMessage[] } = { messages: [] };
    for await (const [mode, chunk] of await graph.stream(input, { ...config, streamMode: ["custom", "values"] })) {
      if (mode === "custom") show(chunk, `  ${describe(chunk)}`);
      else last = chunk as typeof last;
    }
    const questions = questionsOf(last);
    if (questions.length > 0) {
      show({ event: "ask", questions }, questionsAsText(questions));
      return true;
    }
    const reply = last.messages.at(-1);
    const text = AIMessage.isInstance(reply) ? textOf(reply) : "";
    requestId = requestIdOf(last);
    show({ event: "reply", text, requestId }, text);
    return false;
  }

  async function takeTurn(text: string): Promise<void> {
    requestId = undefined;
    let isWaiting = await showRun({ messages: [new HumanMessage(text)] });
    while (isWaiting) {
      const answer = await readLine();
      // A question about the wrong skill is just when feedback is given, so that cancels the turn.
      const feedback = FEEDBACK.exec(answer ?? "");
      isWaiting = await showRun(new Command({ resume: answer === undefined || feedback ? { cancel: true } : answer }));
      if (feedback) await giveFeedback(feedback);
    }
  }

  async function giveFeedback([, kind, names = ""]: RegExpExecArray): Promise<void> {
    if (!requestId) throw new Error("There is no reply to give feedback on yet.");
    const expected = library.get(names) ? [names] : names.split(/[\s,]+/).filter(Boolean);
    const feedback = kind === "good" || kind === "bad" ? { verdict: kind as "good" | "bad" } : { expected };
    await library.feedback({ requestId, ...feedback });
    show({ event: "feedback", requestId, ...feedback }, "Noted.");
  }

  let finished = true;
  for (let text = request ?? (await readLine()); text; text = request ? undefined : await readLine()) {
    const feedback = FEEDBACK.exec(text);
    try {
      await (feedback ? giveFeedback(feedback) : takeTurn(text));
    } catch (error) {
      note(`${feedback ? "The feedback was not recorded" : "The turn failed"}: ${messageOf(error)}`);
      finished = false;
    }
  }
  terminal.close();
  return finished;
}

function describe(event: SkillEvent): string {
  switch (event.event) {
    case "domain":
      return `domain   ${event.domains.length > 0 ? `${event.domains.join(", ")} (by ${event.decidedBy})` : "none"}`;
    case "offer":
      return `offered  ${event.skills.join(", ") || "nothing"}`;
    case "gateway":
      return `gateway  ${event.gateway} → ${event.skill} (by ${event.decidedBy})`;
    case "call":
      return `call     ${event.skill} ${JSON.stringify(event.args)}`;
    case "progress":
      return `progress ${event.message}`;
    case "result":
      return `result   ${event.status}`;
    default:
      return JSON.stringify(event);
  }
}
