import { createSkillGraph, createSkillLibrary, loadSkills } from "skillgraph";

const library = await createSkillLibrary({ skills: await loadSkills(new URL("./skills", import.meta.url)) });

// With no model, the graph runs the best skill and replies with its summary.
const graph = createSkillGraph({ library });
const { messages } = await graph.invoke({ messages: [{ role: "user", content: "Convert 35 Celsius to Fahrenheit" }] });
console.log(messages.at(-1)?.text);
