import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createSkillGraph, type SkillGraph } from "../graph/create-skill-graph.js";
import { questionsOf } from "../graph/questions-of.js";
import type { SkillEvent } from "../graph/turn/events.js";
import type { TurnOptions } from "../graph/turn/scope.js";
import { questionsAsText } from "../tools/check/question.js";
import { textOf } from "../tools/conversation.js";
import type { Caller } from "../tools/skill-spec.js";

export interface ChatOptions extends TurnOptions {
  /** Runs this one turn and returns. */
  request?: string;
  context?: Caller;
}

/** A chat on standard input and output that shows each step of a turn. Returns false if a turn could not finish. */
export async function terminalChat({ request, context, ...options }: ChatOptions): Promise<boolean> {
  const graph = createSkillGraph({ ...options, checkpointer: new MemorySaver() });
  const config = { configurable: { thread_id: randomUUID() }, context: { ...context } };
  if (!options.model)
    console.log(
      "No language model is in use: requests are matched to skills by search. Set OPENAI_API_KEY or OPENAI_BASE_URL to use one.",
    );
  if (!request) console.log("Type a request in English or Chinese. Ctrl-D ends the chat.");

  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const lines = terminal[Symbol.asyncIterator]();
  async function readLine(): Promise<string | undefined> {
    for (;;) {
      if (process.stdin.isTTY) terminal.prompt();
      const { value, done } = await lines.next();
      if (done || value.trim()) return value;
    }
  }

  let finished = true;
  for (let text = request ?? (await readLine()); text; text = request ? undefined : await readLine()) {
    try {
      let isWaiting = await showRun(graph, { messages: [new HumanMessage(text)] }, config);
      while (isWaiting) {
        const answer = await readLine();
        isWaiting = await showRun(graph, new Command({ resume: answer ?? { cancel: true } }), config);
      }
    } catch (error) {
      console.error(`The turn failed: ${(error as Error).message}`);
      finished = false;
    }
  }
  terminal.close();
  return finished;
}

/** Prints one run, and returns whether it ended on a question. */
async function showRun(graph: SkillGraph, ...[input, config]: Parameters<SkillGraph["invoke"]>): Promise<boolean> {
  let last: unknown;
  for await (const [mode, chunk] of await graph.stream(input, {
    ...config,
    encoding: undefined,
    subgraphs: false,
    streamMode: ["custom", "values"],
  })) {
    if (mode === "custom") console.log(`  ${describe(chunk)}`);
    else last = chunk;
  }
  const questions = questionsOf(last);
  const reply = (last as { messages?: unknown[] }).messages?.at(-1);
  console.log(AIMessage.isInstance(reply) && questions.length === 0 ? textOf(reply) : questionsAsText(questions));
  return questions.length > 0;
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
