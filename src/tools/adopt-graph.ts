import { type BaseMessageLike, HumanMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import { getInputTypeSchema } from "@langchain/langgraph/zod/schema";
import { checkSettings } from "./check-settings.js";
import { textOf, toMessages } from "./conversation.js";
import { SkillDefinitionError } from "./definition-error.js";
import { isObject, resultAsJson } from "./json.js";
import type { SkillResult } from "./result/skill-result.js";
import { readParameters } from "./schema/read-schema.js";
import type { SkillSpec } from "./skill-spec.js";

interface CompiledGraph {
  name: string;
  description?: string;
  builder?: { _inputDefinition?: object; _inputRuntimeDefinition?: unknown };
  invoke(input: unknown, config: RunnableConfig): Promise<unknown>;
}

const REQUEST = {
  properties: { request: { type: "string", description: "What to do, with every detail that is needed." } },
  required: ["request"],
};

export function isCompiledGraph(value: unknown): value is CompiledGraph {
  return isObject(value) && value.lg_is_pregel === true;
}

/** A graph with `messages` takes a request and gives its last message. Any other takes its input and gives its output. */
export function adoptGraph(graph: CompiledGraph): SkillSpec {
  if (!graph.name || graph.name === "LangGraph") {
    throw new SkillDefinitionError("LangGraph", "a graph needs a name of its own. Use compile({ name, description }).");
  }
  const inputs = Object.keys(graph.builder?._inputDefinition ?? {});
  const isChat = inputs.includes("messages");
  // LangGraph's own description of the input makes every key optional.
  const declared = graph.builder?._inputRuntimeDefinition;
  // State written with Annotation has keys but no types.
  const untyped = { properties: Object.fromEntries(inputs.map((key) => [key, {}])) };
  const schema = isChat ? REQUEST : isInteropZodSchema(declared) ? declared : (getInputTypeSchema(graph) ?? untyped);
  return checkSettings({
    name: graph.name,
    description: graph.description ?? "",
    effect: "write",
    parameters: readParameters(schema, graph.name),
    params: isChat ? { request: { source: "model" } } : undefined,
    async run(args, { config, signal }) {
      const input = isChat ? { messages: [new HumanMessage(String(args.request))] } : args;
      return readOutput(await graph.invoke(input, { ...config, signal }));
    },
  });
}

function readOutput(output: unknown): SkillResult {
  if (!isObject(output) || !Array.isArray(output.messages)) return { raw: resultAsJson(output) };
  const { messages, ...state } = output;
  const [reply = ""] = toMessages(messages.slice(-1) as BaseMessageLike[]).map(textOf);
  return { raw: resultAsJson({ ...state, reply }), content: reply };
}
