import { Command, MemorySaver } from "@langchain/langgraph";
import { createSkillGraph, createSkillLibrary, questionsOf } from "skillgraph";
import { model, orderSkills } from "./orders.js";

const library = await createSkillLibrary({ skills: orderSkills });
const graph = createSkillGraph({ library, model, checkpointer: new MemorySaver() });
const thread = { configurable: { thread_id: "1" } };

const paused = await graph.invoke({ messages: ["Where is my order?"] }, thread);
console.log(questionsOf(paused)[0]?.prompt); // The user gave no id, so none that the model sends will run.

const { messages } = await graph.invoke(new Command({ resume: "A-1042" }), thread);
console.log(messages.at(-1)?.text);
