// A real model's first action on each case, through our graph, with all tools bound, and with LangChain's selector.
import { appendFileSync } from "node:fs";
import { parseArgs } from "node:util";
import type { AIMessage } from "@langchain/core/messages";
import type { ChatGeneration, LLMResult } from "@langchain/core/outputs";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent, llmToolSelectorMiddleware } from "langchain";
import {
  createSkillGraph,
  createSkillLibrary,
  defineSkill,
  type JsonObject,
  loadSkills,
  type Question,
  questionsOf,
  type SkillSpec,
} from "skillgraph";
import { type Case, readCases } from "skillgraph/eval";
import { draw } from "../src/eval/draw.js";
import { judgeChoice } from "../src/eval/evaluate/judge-choice.js";
import { providerSchema } from "../src/tools/schema/provider-schema.js";
import { readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cases: { type: "string", default: "50" },
    sizes: { type: "string", default: "5,30,100" },
    sets: { type: "string", default: "example,bfcl" },
    systems: { type: "string", default: "skillgraph,all tools,selector" },
    transcripts: { type: "string" },
  },
});
const [folder = ""] = positionals;
setsIn(folder);
const { OPENAI_MODEL, OPENAI_API_KEY, OPENAI_BASE_URL } = process.env;
if (!OPENAI_MODEL || !(OPENAI_API_KEY || OPENAI_BASE_URL))
  throw new Error("Set OPENAI_MODEL, and OPENAI_API_KEY or OPENAI_BASE_URL.");
const model = new ChatOpenAI({
  model: OPENAI_MODEL,
  apiKey: OPENAI_API_KEY || "none",
  temperature: 0,
  maxTokens: 200,
  timeout: 1_800_000,
});

// Every system gets the same flat catalog under the same names. Skills keep their settings and lose their code.
const safeName = (name: string) => name.replace(/[^\w-]/g, "_").slice(0, 64);
const specsOf = async (skills: Parameters<typeof createSkillLibrary>[0]["skills"]) =>
  (await createSkillLibrary({ skills })).registry.all().filter(({ gateway }) => !gateway);
const bfcl = await specsOf(toSkills(readRows<ToolRow>(folder, "bfcl", "tools")));
const example = await specsOf(await loadSkills("skills"));
const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  items.toSorted((a, b) => draw(keyOf(a)) - draw(keyOf(b)));

const SETS: Record<string, { specs: SkillSpec[]; cases: Case[] }> = {
  example: { specs: example, cases: await readCases("examples/cases.jsonl") },
  bfcl: {
    specs: bfcl,
    cases: readRows<{ messages: { content: string }[]; tool: string; args: JsonObject; verdict: string }>(
      folder,
      "bfcl",
      "calls",
    )
      .filter(({ verdict, messages }) => verdict === "run" && messages.length === 1)
      .map(({ messages, tool, args }) => ({ input: messages[0]?.content ?? "", expected: [tool], args })),
  },
};

/** Thrown at the model call that follows the first action: the rest of the turn would only word the reply. */
class Acted extends Error {}

async function firstAction(system: string, specs: SkillSpec[], { input, history = [] }: Case) {
  const ran: { skill: string; args: JsonObject }[] = [];
  const used = { tokens: 0, modelCalls: 0, said: [] as unknown[] };
  const record = (skill: string) => (args: unknown) => `Done (${ran.push({ skill, args: args as JsonObject })}).`;
  const watcher = {
    awaitHandlers: true,
    raiseError: true,
    handleChatModelStart() {
      if (ran.length > 0 || used.modelCalls >= 6) throw new Acted();
    },
    handleLLMEnd({ generations }: LLMResult) {
      const { usage_metadata, content, tool_calls } = (generations.flat()[0] as ChatGeneration).message as AIMessage;
      used.tokens += usage_metadata?.input_tokens ?? 0;
      used.modelCalls++;
      used.said.push({ content, tool_calls });
    },
  };
  const config = { callbacks: [watcher], configurable: { thread_id: "case" } };
  const messages = [...history, { role: "user", content: input }];
  let questions: Question[] = [];
  try {
    if (system === "skillgraph") {
      const skills = specs.map(({ name, parameters, zodSchema: _zod, requires: _requires, ...settings }) =>
        defineSkill({ ...settings, name: safeName(name), schema: parameters, run: record(name) }),
      );
      const graph = createSkillGraph({
        library: await createSkillLibrary({ skills }),
        model,
        checkpointer: new MemorySaver(),
      });
      questions = questionsOf(await graph.invoke({ messages }, config));
      if (questions.length > 0 && questions.every(({ kind }) => kind === "confirm")) {
        questions = [];
        await graph.invoke(new Command({ resume: "yes" }), config);
      }
    } else {
      const tools = specs.map(({ name, description, whenToUse = "", whenNotToUse, parameters }) =>
        tool(record(name), {
          name: safeName(name),
          description: `${description} ${whenToUse}${whenNotToUse ? ` Not: ${whenNotToUse}` : ""}`.trim(),
          schema: providerSchema(parameters) as never,
        }),
      );
      const middleware = system === "selector" ? [llmToolSelectorMiddleware({ model, maxTools: 5 })] : [];
      const systemPrompt = `Use the tools to help the user. Ask for what is missing. Today is ${new Date().toDateString()}.`;
      await createAgent({ model, tools, middleware, systemPrompt }).invoke({ messages }, config);
    }
  } catch (error) {
    if (ran.length === 0) used.said.push(`failed: ${error}`);
  }
  return { ran, questions, ...used };
}

for (const set of flags.sets.split(",")) {
  const { specs = [], cases = [] } = SETS[set] ?? {};
  const library = await createSkillLibrary({
    skills: specs.map(({ parameters, zodSchema: _zod, requires: _requires, ...spec }) =>
      defineSkill({ ...spec, schema: parameters, run: () => "" }),
    ),
  });
  // Cases pinned to another day, or that need a prerequisite first, have no single right first action here.
  const usable = cases.filter(
    ({ expected, now }) =>
      expected.length === 1 && !now && specs.some(({ name, requires }) => name === expected[0] && !requires),
  );
  const sample = shuffled(usable, ({ input }) => input).slice(0, Number(flags.cases));
  const pool = [...shuffled(specs, ({ name }) => name), ...shuffled(bfcl, ({ name }) => name)];

  for (const size of flags.sizes.split(",").map(Number)) {
    const rows = [];
    for (const system of flags.systems.split(",")) {
      const row = {
        system,
        rightSkill: 0,
        rightArguments: 0,
        wrongCalls: 0,
        inventedRan: 0,
        needlessQuestions: 0,
        noAction: 0,
        promptTokens: 0,
        modelCalls: 0,
      };
      for (const [at, testCase] of sample.entries()) {
        // Neighbouring cases share a catalog, which lets a local server reuse its prompt cache.
        const group = sample.slice(at - (at % size), at - (at % size) + size).map(({ expected }) => expected[0]);
        const wanted = [...specs.filter(({ name }) => group.includes(name)), ...pool];
        const catalog = shuffled(
          [...new Map(wanted.map((spec) => [safeName(spec.name), spec])).values()].slice(0, size),
          ({ name }) => `place ${name}`,
        );

        const { ran, questions, tokens, modelCalls, said } = await firstAction(system, catalog, testCase);
        const { verdict, wrongArgs = [] } = await judgeChoice(library, testCase, {
          calls: ran,
          tokens: { input: tokens, output: 0 },
        });
        const gold = ([testCase.args].flat()[0] ?? {}) as JsonObject;
        const askedRightSkill = questions.some(({ skill }) => skill === safeName(testCase.expected[0] ?? ""));
        row.rightSkill += Number(verdict === "right" || askedRightSkill);
        row.rightArguments += Number(verdict === "right" && wrongArgs.length === 0);
        row.wrongCalls += Number(
          verdict === "wrong-call" || wrongArgs.some((param) => ran.some(({ args }) => param in args)),
        );
        row.inventedRan += Number(wrongArgs.some((param) => gold[param] === null));
        row.needlessQuestions += Number(askedRightSkill && questions.some(({ param = "" }) => gold[param] != null));
        row.noAction += Number(ran.length + questions.length === 0);
        row.promptTokens += tokens;
        row.modelCalls += modelCalls;
        if (flags.transcripts)
          appendFileSync(
            flags.transcripts,
            `${JSON.stringify({ set, size, system, input: testCase.input, expected: testCase.expected, gold, said, ran, questions })}\n`,
          );
      }
      rows.push(row);
    }
    console.log(`\n${set}, ${size} skills, ${sample.length} cases, ${OPENAI_MODEL}`);
    console.table(rows);
  }
}
