import { MessagesAnnotation, StateGraph } from "@langchain/langgraph";
import { createAgent } from "langchain";
import { createSkillGraph, createSkillLibrary, defineSkill, type SkillOutput } from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { z } from "zod";

const fromZod = defineSkill({
  name: "double",
  schema: z.object({ n: z.number() }),
  run: async ({ n }) => ({ twice: n * 2 }),
  summarize: ({ twice }, { n }) => `${n.toFixed()} doubles to ${twice.toFixed()}`,
});
const fromJsonSchema = defineSkill({
  name: "shout",
  schema: { type: "object", properties: { text: { type: "string" } }, required: ["text"] },
  run: ({ text }) => text.toUpperCase(),
});

export const output: SkillOutput<typeof fromZod> = { twice: 2 };
// @ts-expect-error The result's type is inferred.
export const wrongOutput: SkillOutput<typeof fromJsonSchema> = 2;

export async function main() {
  // @ts-expect-error So are the arguments'.
  await fromZod.invoke({ n: "one" });
  const library = await createSkillLibrary({ skills: [fromZod, fromJsonSchema] });
  const graph = createSkillGraph({ library });
  new StateGraph(MessagesAnnotation).addNode("skills", graph);
  createAgent({ model: "openai:gpt-4.1-mini", middleware: [skillsMiddleware({ library })] });
  const { messages } = await graph.invoke({ messages: ["double 2"] }, { context: { user: { id: "ana" } } });
  return messages.at(-1)?.text;
}
