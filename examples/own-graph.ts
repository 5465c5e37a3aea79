import { END, START, StateGraph } from "@langchain/langgraph";
import { createSkillEdges, createSkillLibrary, createSkillNodes, skillStateSchema } from "skillgraph";
import { model, orderSkills } from "./orders.js";

const options = { library: await createSkillLibrary({ skills: orderSkills }), model };
const edges = createSkillEdges(options, []);

const graph = new StateGraph(skillStateSchema)
  .addNode(Object.entries(createSkillNodes(options)))
  .addNode("log", ({ calls }) => {
    console.log(`Calls in this round: ${calls.length}`);
    return {};
  })
  .addEdge(START, "classifyDomain")
  .addEdge("classifyDomain", "retrieveSkills")
  .addEdge("retrieveSkills", "bindTools")
  .addConditionalEdges("bindTools", edges.checkOrEnd, ["validateArgs", END])
  .addConditionalEdges("validateArgs", edges.afterValidate, ["askUser", "execute", "summarize"])
  .addConditionalEdges("askUser", edges.afterAsk, ["validateArgs", "classifyDomain", END])
  .addEdge("execute", "log")
  .addEdge("log", "summarize")
  .addConditionalEdges("summarize", edges.afterSummarize, ["execute", "retrieveSkills", "bindTools"])
  .compile();

// A round takes five steps here, and LangGraph's default limit is 25.
const { messages } = await graph.invoke({ messages: ["Where is order A-1042?"] }, { recursionLimit: 200 });
console.log(messages.at(-1)?.text);
