import { MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { model, orderSkills } from "./orders.js";

const library = await createSkillLibrary({ skills: orderSkills });

const parent = new StateGraph(MessagesAnnotation)
  .addNode("orders", createSkillGraph({ library, model }))
  .addEdge(START, "orders")
  .compile();

const { messages } = await parent.invoke({ messages: ["Where is order A-1042?"] });
console.log(messages.at(-1)?.text);
