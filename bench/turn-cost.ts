// The cost of a clear one-tool turn through ChatOpenAI and an instant local server, beside LangChain's own approaches.
import { tool } from "@langchain/core/tools";
import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { getEncoding } from "js-tiktoken";
import { createAgent, llmToolSelectorMiddleware } from "langchain";
import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { draw } from "../src/eval/draw.js";
import { type ChatRequest, startOpenAiServer } from "../test/support/openai-server.js";
import { readRows, setsIn, type ToolRow } from "./datasets.js";

const TURNS = 200;
const WARM_UP = 10;
const TARGET = "track_parcel";
const REQUEST = "Track my parcel, the tracking code is PX-88213.";

const [folder = ""] = process.argv.slice(2);
const catalog = setsIn(folder).includes("seal")
  ? readRows<ToolRow>(folder, "seal", "tools").filter(({ name }) => /^[\w-]{1,64}$/.test(name))
  : [];
const target = {
  name: TARGET,
  description: "Tracks a parcel by its tracking code.",
  parameters: {
    type: "object",
    properties: { code: { type: "string", description: "The tracking code" } },
    required: ["code"],
  },
};

let requests: ChatRequest[] = [];
// Binding everything goes past OpenAI's 128 tools, so that rule is lifted here.
const server = await startOpenAiServer(
  (request) => {
    requests.push(request);
    if ("response_format" in request) return JSON.stringify({ tools: [TARGET] });
    return request.messages.at(-1)?.role === "tool"
      ? "It is on its way."
      : { call: TARGET, args: { code: "PX-88213" } };
  },
  { mostTools: Number.POSITIVE_INFINITY },
);
const model = server.model();
const encoding = getEncoding("o200k_base");
const tokensOf = (request: ChatRequest & { response_format?: object }) =>
  encoding.encode(JSON.stringify([request.tools, request.response_format, request.messages])).length;

for (const size of [5, 30, 200, 2000]) {
  let runs = 0;
  const tools = [target, ...catalog.slice(0, size - 1)].map(({ name, description, parameters }) =>
    tool(() => `In transit (${++runs}).`, { name, description, schema: parameters as never }),
  );
  const library = await createSkillLibrary({ skills: tools });
  const graph = createSkillGraph({ library, model });
  const agents: Record<string, { invoke(input: { messages: { role: string; content: string }[] }): Promise<unknown> }> =
    {
      selector: createAgent({ model, tools, middleware: [llmToolSelectorMiddleware({ model, maxTools: 5 })] }),
      "all tools": createAgent({ model, tools }),
      graph,
      "nested graph": new StateGraph(MessagesAnnotation).addNode("skills", graph).addEdge(START, "skills").compile(),
      middleware: createAgent({ model, middleware: [skillsMiddleware({ library })] }),
    };

  const rows = Object.entries(agents).map(([name, agent]) => ({
    name,
    agent,
    times: [] as number[],
    sent: [] as ChatRequest[],
  }));
  for (let turn = 0; turn < WARM_UP + TURNS; turn++) {
    // In a fixed order, one set-up would always collect the garbage of the one before it.
    for (const row of rows.toSorted((a, b) => draw(`${turn} ${a.name}`) - draw(`${turn} ${b.name}`))) {
      requests = [];
      const started = performance.now();
      await row.agent.invoke({ messages: [{ role: "user", content: REQUEST }] });
      if (turn >= WARM_UP) row.times.push(performance.now() - started);
      row.sent = requests;
    }
  }
  if (runs !== rows.length * (WARM_UP + TURNS)) throw new Error("Some turn did not run the tool.");

  const costs = rows.map(({ name, times, sent }) => ({
    name,
    ms: times.sort((a, b) => a - b)[TURNS / 2] ?? 0,
    tokens: sent.reduce((sum, request) => sum + tokensOf(request), 0),
    calls: sent.length,
  }));
  const [peer = { ms: 1, tokens: 1 }] = costs;
  const round = (value: number, digits: number) => Number(value.toFixed(digits));
  console.log(`\n${size} skills`);
  console.table(
    costs.map(({ name, ms, tokens, calls }) => ({
      name,
      "median ms": round(ms, 1),
      "× selector": round(ms / peer.ms, 3),
      "prompt tokens": tokens,
      "× selector's": round(tokens / peer.tokens, 3),
      "model calls": calls,
    })),
  );
}
await server.close();
