// Replays sgd's dialogues turn by turn: how often the bound list changes, and what a prefix cache would bill.
import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { getEncoding } from "js-tiktoken";
import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { definitionOf } from "../src/graph/turn/tool-definitions.js";
import { type ChatRequest, startOpenAiServer } from "../test/support/openai-server.js";
import { type CaseRow, conversationOf, readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";

const DIALOGUES = 150;
/** OpenAI and Anthropic cache no shorter prompt. */
const SHORTEST_CACHED = 1024;
const CACHED_PRICES = [0.5, 0.1];

const [folder = ""] = process.argv.slice(2);
setsIn(folder);
const encoding = getEncoding("o200k_base");
const counted = new Map<string, number>();
const tokensOf = (text: string) =>
  counted.get(text) ?? (counted.set(text, encoding.encode(text).length).get(text) as number);

let request: ChatRequest = { messages: [] };
const server = await startOpenAiServer((received) => {
  request = received;
  return "Reply.";
});
const dialogues = readRows<CaseRow>(folder, "sgd", "cases")
  .map(conversationOf)
  .filter(({ length }) => length >= 9)
  .slice(0, DIALOGUES);

for (const padding of [0, 162]) {
  const tools = [
    ...readRows<ToolRow>(folder, "sgd", "tools"),
    ...readRows<ToolRow>(folder, "seal", "tools").slice(0, padding),
  ];
  const library = await createSkillLibrary({ skills: toSkills(tools) });
  const graph = createSkillGraph({ library, model: server.model() });
  const everything = JSON.stringify((await library.list()).map(definitionOf));
  const bills = {
    skillgraph: { fresh: 0, cached: 0, last: [] as string[] },
    "all tools": { fresh: 0, cached: 0, last: [] as string[] },
  };
  let turns = 0;
  let changes = 0;

  for (const dialogue of dialogues) {
    let messages: BaseMessage[] = [];
    for (const [at, { role, content }] of dialogue.entries()) {
      if (role !== "user") continue;
      const reply = (await graph.invoke({ messages: [...messages, new HumanMessage(content)] })).messages.at(-1);
      messages = [
        ...messages,
        new HumanMessage(content),
        new AIMessage({ content: dialogue[at + 1]?.content ?? "", response_metadata: reply?.response_metadata }),
      ];
      const sent = request.messages.map((message) => JSON.stringify(message));
      const prompts = {
        skillgraph: [JSON.stringify(request.tools), ...sent],
        "all tools": [everything, ...sent.slice(1)],
      };
      turns++;
      changes += Number(at > 0 && prompts.skillgraph[0] !== bills.skillgraph.last[0]);
      for (const [name, parts] of Object.entries(prompts)) {
        // The cache holds the previous request, also from another dialogue, so a fixed tool list is always warm.
        const bill = bills[name as keyof typeof bills];
        const firstNew = parts.findIndex((part, index) => part !== bill.last[index]);
        const sum = (some: string[]) => some.reduce((total, part) => total + tokensOf(part), 0);
        const shared = sum(parts.slice(0, firstNew === -1 ? undefined : firstNew));
        const cached = shared >= SHORTEST_CACHED ? shared : 0;
        Object.assign(bill, { cached: bill.cached + cached, fresh: bill.fresh + sum(parts) - cached, last: parts });
      }
    }
  }
  console.log(
    `\n${tools.length} tools, ${turns} turns. The list changed on ${((100 * changes) / (turns - dialogues.length)).toFixed(1)}% of later turns.`,
  );
  console.table(
    Object.entries(bills).map(([name, { fresh, cached }]) => ({
      name,
      "tokens a turn": Math.round((fresh + cached) / turns),
      ...Object.fromEntries(
        CACHED_PRICES.map((price) => [`billed, cache at ${price}`, Math.round((fresh + cached * price) / turns)]),
      ),
    })),
  );
}
await server.close();
