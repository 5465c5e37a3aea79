import { createAgent } from "langchain";
import { createSkillLibrary } from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { model, orderSkills } from "./orders.js";

const library = await createSkillLibrary({ skills: orderSkills }); // Any LangChain tools will do.
const agent = createAgent({ model, middleware: [skillsMiddleware({ library })] });

const { messages } = await agent.invoke({ messages: "Where is order A-1042?" });
console.log(messages.at(-1)?.text);
