import { createSkillLibrary, SkillRetriever } from "skillgraph";
import { orderSkills } from "./orders.js";

const retriever = new SkillRetriever({ library: await createSkillLibrary({ skills: orderSkills }) });

const [best] = await retriever.invoke("I want a refund");
console.log(best?.metadata.name);
