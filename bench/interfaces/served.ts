import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ChatOpenAI } from "@langchain/openai";
import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { skills } from "./skills.js";

export const graph = createSkillGraph({
  library: await createSkillLibrary({ skills }),
  model: new ChatOpenAI({ model: "scripted" }),
});

/** Shows what the server itself costs. */
export const empty = new StateGraph(MessagesAnnotation)
  .addNode("reply", () => ({ messages: [{ role: "assistant", content: "Here." }] }))
  .addEdge(START, "reply")
  .compile();
