import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createDeepAgent } from "deepagents";
import { createAgent } from "langchain";
import { type Caller, createSkillGraph, createSkillLibrary, type SkillLibraryOptions } from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { type Script, scriptedModel } from "./scripted-model.js";

/** Every way of running a library, each built from the same parts. */
export const HOSTS = {
  graph: (parts) => createSkillGraph(parts),
  "nested graph": ({ checkpointer, ...parts }) =>
    new StateGraph(MessagesAnnotation)
      .addNode("skills", createSkillGraph(parts))
      .addEdge(START, "skills")
      .compile({ checkpointer }),
  createAgent: ({ model, checkpointer, systemPrompt, ...options }) =>
    createAgent({ model, checkpointer, systemPrompt, middleware: [skillsMiddleware(options)] }),
  deepagents: ({ model, checkpointer, systemPrompt, ...options }) =>
    createDeepAgent({ model, checkpointer, systemPrompt, middleware: [skillsMiddleware(options)] }),
};

export type Host = keyof typeof HOSTS;

/** One thread on a host, with a scripted model. */
export async function chatOn(
  host: Host,
  libraryOptions: SkillLibraryOptions,
  script: Script,
  options: object = {},
  context: Caller = {},
) {
  const { model, requests } = await scriptedModel(script);
  const library = await createSkillLibrary(libraryOptions);
  const agent = HOSTS[host]({ library, model, checkpointer: new MemorySaver(), ...options });
  const config = { configurable: { thread_id: "thread" }, context };
  const invoke = (input: unknown): Promise<{ messages: BaseMessage[] }> => agent.invoke(input, config);
  return {
    agent,
    config,
    library,
    requests,
    invoke,
    say: (text: string) => invoke({ messages: [new HumanMessage(text)] }),
    answer: (resume: unknown) => invoke(new Command({ resume })),
  };
}
