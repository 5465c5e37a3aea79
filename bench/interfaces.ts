// Times each interface that users call, on a made-up library of the usual size and on one ten times as large.

import { execFile, execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { Client } from "@langchain/langgraph-sdk";
import { createAgent } from "langchain";
import { createSkillGraph, createSkillLibrary, localEmbeddings, SkillRetriever } from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { startDevServer } from "../test/support/dev-server.js";
import { startOpenAiServer } from "../test/support/openai-server.js";
import { toSkills } from "./datasets.js";
import { madeUpTools } from "./interfaces/catalog.js";

const folder = mkdtempSync(join(tmpdir(), "skillgraph-bench-"));
const call = { name: "draft-invoice-get", args: { id: "INV-204" } };
const request = "Get the draft invoice INV-204";
const server = await startOpenAiServer(({ messages }) =>
  messages.at(-1)?.role === "tool" ? "Here." : { call: call.name, args: call.args },
);
const table: Record<string, Record<string, number>> = {};

async function time(name: string, column: string, runs: number, work: () => unknown): Promise<void> {
  const times: number[] = [];
  for (let run = 0; run < runs; run++) {
    const started = performance.now();
    await work();
    times.push(performance.now() - started);
  }
  table[name] = { ...table[name], [column]: Number(times.sort((a, b) => a - b)[runs >> 1]?.toPrecision(2)) };
}

for (const [size, turns] of [
  [300, 10],
  [3000, 100],
] as const) {
  const column = `${size} skills, ${2 * turns} messages (ms)`;
  const tools = madeUpTools(size);
  const history = Array.from({ length: turns }, (_, at) => [
    new HumanMessage(`Is report ${at} ready?`),
    new AIMessage("It is."),
  ]).flat();
  const messages = [...history, new HumanMessage(request)];

  await time("build, keywords", column, 5, () => createSkillLibrary({ skills: toSkills(tools) }));
  const withVectors = { embeddings: localEmbeddings(), vectorCache: join(folder, `vectors-${size}`) };
  await time("build, vectors, cold", column, 1, () => createSkillLibrary({ skills: toSkills(tools), ...withVectors }));
  await time("build, vectors, cached", column, 3, () =>
    createSkillLibrary({ skills: toSkills(tools), ...withVectors }),
  );

  const library = await createSkillLibrary({ skills: toSkills(tools) });
  const model = server.model();
  const graph = createSkillGraph({ library, model });
  const nested = new StateGraph(MessagesAnnotation).addNode("skills", graph).addEdge(START, "skills").compile();
  const agent = createAgent({ model, middleware: [skillsMiddleware({ library })] });
  const retriever = new SkillRetriever({ library });
  await time("select", column, 200, () => library.select(messages));
  await time("checkCall", column, 200, () => library.checkCall(call, { messages }));
  await time("retriever", column, 200, () => retriever.invoke(request));
  for (const [name, host] of Object.entries({ graph, "nested graph": nested, middleware: agent })) {
    await time(name, column, 60, async () => {
      const result = await (host as typeof graph).invoke({ messages });
      if (!result.messages.at(-2)?.text.includes(call.args.id)) throw new Error(`${name} did not run the skill.`);
    });
  }

  const [catalog, cases] = [join(folder, "tools.jsonl"), join(folder, "cases.jsonl")];
  writeFileSync(catalog, tools.map((tool) => JSON.stringify(tool)).join("\n"));
  writeFileSync(
    cases,
    tools.map(({ name, description }) => JSON.stringify({ input: description.slice(14), expected: [name] })).join("\n"),
  );
  const traces = join(folder, `traces-${size}.jsonl`);
  const traced = createSkillGraph({
    library: await createSkillLibrary({ skills: toSkills(tools), trace: traces }),
    model,
  });
  await traced.invoke({ messages });
  const record = JSON.parse(readFileSync(traces, "utf8"));
  const records = Array.from({ length: 10 * size }, (_, at) => JSON.stringify({ ...record, requestId: `r${at}` }));
  writeFileSync(traces, records.join("\n"));

  const env = { ...process.env, BENCH_SKILLS: String(size), OPENAI_BASE_URL: server.url, OPENAI_API_KEY: "none" };
  const runnable = ["--skills", "bench/interfaces/skills.ts"];
  let scaffolded = 0;
  for (const command of [
    ["list", "--skills", catalog],
    ["explain", request, "--skills", catalog],
    ["lint", "--skills", catalog],
    ["eval", "--cases", cases, "--skills", catalog],
    ["learn", "--feedback", cases, "--dry-run", "--skills", catalog],
    ["stats", "--traces", traces],
    ["run", call.name, `id=${call.args.id}`, ...runnable],
    ["chat", request, "--model", "scripted", ...runnable],
    ["new", "order-get-status", "--skills"],
  ]) {
    await time(`skillgraph ${command[0]}`, column, command[0] === "learn" ? 1 : 3, async () => {
      const target = command[0] === "new" ? [join(folder, `new-${size}-${scaffolded++}`)] : [];
      const flags = ["dist/esm/cli.js", ...command, ...target, "--json"];
      await promisify(execFile)(process.execPath, flags, { env, maxBuffer: 2 ** 30 }).catch((error) => {
        // `learn` exits with 1 when there was nothing to improve.
        if (command[0] !== "learn" || error.code !== 1) throw error;
      });
    });
  }

  let stop = () => {};
  try {
    const keepStop = (given: () => void) => {
      stop = given;
    };
    const quiet = { LANGSMITH_TRACING: "false", LANGGRAPH_CLI_NO_ANALYTICS: "1" };
    const client = new Client({
      apiUrl: await startDevServer(keepStop, { ...env, ...quiet }, "bench/interfaces/langgraph.json"),
    });
    for (const graphId of ["skillgraph", "empty"]) {
      await time(`dev server, ${graphId}`, column, 7, async () => {
        const result = await client.runs.wait(null, graphId, { input: { messages } });
        if (!JSON.stringify(result).includes('"Here."')) throw new Error(`${graphId} did not reply.`);
      });
    }
  } finally {
    stop();
  }
}
console.table(table);

const importing =
  'await import("@langchain/langgraph"); const t = performance.now(); await import("skillgraph"); console.log(performance.now() - t)';
const imports = Array.from({ length: 7 }, () =>
  Number(
    execFileSync(process.execPath, ["--input-type=module", "-e", importing], {
      env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: "0" },
    }),
  ),
);
console.log(
  `Importing the built package adds ${imports.sort((a, b) => a - b)[3]?.toFixed(0)} ms to LangGraph's own import.`,
);
await server.close();
rmSync(folder, { recursive: true });
