import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { createAgent, createMiddleware, llmToolSelectorMiddleware } from "langchain";
import { DateTime } from "luxon";
import {
  createSkillGraph,
  createSkillLibrary,
  defineSkill,
  type JsonObject,
  type Question,
  questionsOf,
  type SkillSpec,
} from "skillgraph";
import type { Case } from "skillgraph/eval";
import { providerSchema } from "../../src/tools/schema/provider-schema.js";
import { modelFromEnvironment } from "./connect.js";

export const SYSTEMS = ["skillgraph", "all tools", "selector"];
const MOST_MODEL_CALLS = 6;
/** A list that is cut short fails the selector's whole turn, so it gets more room than a reply. */
const SELECTION_TOKENS = 640;

/** Every system gets the same flat catalog under the same names. */
export const safeName = (name: string) => name.replace(/[^\w-]/g, "_").slice(0, 64);

type Recorder = (skill: string) => (args: unknown) => string;

/** Skills keep their settings and lose their code. */
export function libraryOf(specs: SkillSpec[], record: Recorder = () => () => "") {
  const skills = specs.map(({ name, parameters, zodSchema: _zod, requires: _requires, ...settings }) =>
    defineSkill({ ...settings, name: safeName(name), schema: parameters, run: record(safeName(name)) }),
  );
  return createSkillLibrary({ skills });
}

function peerAgent(
  model: BaseChatModel,
  specs: SkillSpec[],
  record: Recorder,
  selectorModel: BaseChatModel | undefined,
  hasActed: () => boolean,
) {
  const tools = specs.map(({ name, description, whenToUse = "", whenNotToUse, parameters }) =>
    tool(record(safeName(name)), {
      name: safeName(name),
      description: `${description} ${whenToUse}${whenNotToUse ? ` Not: ${whenNotToUse}` : ""}`.trim(),
      schema: providerSchema(parameters) as never,
    }),
  );
  // The selector names the tools only in its response format, which local servers enforce and do not show the model.
  const menu = specs.map(({ name, description }) => `${safeName(name)}: ${description}`).join("\n");
  const selector = {
    model: selectorModel,
    maxTools: 5,
    systemPrompt: `Select the tools that the user's request needs.\n${menu}`,
  };
  // The peers get the same push to act as our prompt gives, so that wording alone decides nothing.
  const systemPrompt = `You act for the user through tools, which can reach their data. When a tool fits the request, call it at once, without explaining. When none fits, calling nothing is allowed.
You know nothing of the user's data and change nothing unless you call a tool, so a follow-up request needs its own call. Never make up a result.
Never guess an argument; ask for what is missing. Today is ${new Date().toDateString()}.`;
  const middleware = [
    createMiddleware({
      name: "FirstAction",
      beforeModel: { canJumpTo: ["end"], hook: () => (hasActed() ? { jumpTo: "end" } : undefined) },
    }),
    ...(selectorModel ? [llmToolSelectorMiddleware(selector)] : []),
  ];
  return createAgent({ model, tools, middleware, systemPrompt });
}

/** Runs a turn until its first calls have run, it asks, or it replies. An approval is given. */
export async function firstAction(system: string, specs: SkillSpec[], testCase: Case) {
  const ran: { skill: string; args: JsonObject }[] = [];
  const used = { tokens: 0, modelCalls: 0, said: [] as unknown[] };
  const record: Recorder = (skill) => (args) => `Done (${ran.push({ skill, args: args as JsonObject })}).`;
  const stop = new AbortController();
  const watcher = {
    awaitHandlers: true,
    handleChatModelStart() {
      if (ran.length > 0 || used.modelCalls >= MOST_MODEL_CALLS) stop.abort();
    },
    handleLLMEnd({ generations }: LLMResult) {
      if (stop.signal.aborted) return;
      const { usage_metadata, content, tool_calls } = (generations.flat()[0] as ChatGeneration).message as AIMessage;
      used.tokens += usage_metadata?.input_tokens ?? 0;
      used.modelCalls++;
      used.said.push({ content, tool_calls });
    },
  };
  // On the model itself, because the selector hides its calls from a run's callbacks.
  const model = modelFromEnvironment([watcher]);
  const config = { signal: stop.signal, configurable: { thread_id: "case" } };
  const messages = [...(testCase.history ?? []), { role: "user", content: testCase.input }];
  let questions: Question[] = [];
  let error: string | undefined;
  try {
    if (system === "skillgraph") {
      const library = await libraryOf(specs, record);
      const graph = createSkillGraph({ library, model, checkpointer: new MemorySaver() });
      questions = questionsOf(await graph.invoke({ messages }, config));
      if (questions.length > 0 && questions.every(({ kind }) => kind === "confirm")) {
        questions = [];
        await graph.invoke(new Command({ resume: "yes" }), config);
      }
    } else {
      const selectorModel = system === "selector" ? modelFromEnvironment([watcher], SELECTION_TOKENS) : undefined;
      await peerAgent(model, specs, record, selectorModel, () => ran.length > 0).invoke({ messages }, config);
    }
  } catch (thrown) {
    if (!stop.signal.aborted) error = String(thrown);
  }
  return { ran, questions, error, day: DateTime.now().toISODate(), ...used };
}

export type Action = Awaited<ReturnType<typeof firstAction>>;
