// Runs whole turns over each catalog through ChatOpenAI, against a local server that enforces OpenAI's rules.
import { MemorySaver } from "@langchain/langgraph";
import { createSkillGraph, createSkillLibrary, questionsOf } from "skillgraph";
import { startOpenAiServer } from "../test/support/openai-server.js";
import { type CaseRow, readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";

const TURNS = 200;
const [folder = ""] = process.argv.slice(2);
const server = await startOpenAiServer(({ messages, tools }) => {
  const first = tools?.[0]?.function.name;
  return messages.at(-1)?.role === "user" && first ? { call: first } : "Done.";
});

console.log("set\ttools\tturns\treplied\tasked");
for (const set of setsIn(folder)) {
  const skills = toSkills(readRows<ToolRow>(folder, set, "tools"));
  const graph = createSkillGraph({
    library: await createSkillLibrary({ skills }),
    model: server.model(),
    checkpointer: new MemorySaver(),
  });
  const cases = readRows<CaseRow>(folder, set, "cases").slice(0, TURNS);
  let asked = 0;
  let replied = 0;
  for (const [at, { input }] of cases.entries()) {
    const result = await graph.invoke({ messages: [input] }, { configurable: { thread_id: String(at) } });
    asked += Number(questionsOf(result).length > 0);
    replied += Number(result.messages.at(-1)?.text === "Done.");
  }
  console.log([set, skills.length, cases.length, replied, asked].join("\t"));
}
await server.close();
