import type { BaseMessage } from "@langchain/core/messages";
import {
  type BaseCheckpointSaver,
  type BaseStore,
  CompiledStateGraph,
  END,
  type Messages,
  type MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import { asNode } from "./as-node.js";
import { createEdges, gatewayNode } from "./edges.js";
import { createGatewayGraph } from "./gateway-graph.js";
import { askUser } from "./nodes/ask-user.js";
import { bindTools } from "./nodes/bind-tools.js";
import { classifyDomain } from "./nodes/classify-domain.js";
import { execute } from "./nodes/execute.js";
import { retrieveSkills } from "./nodes/retrieve-skills.js";
import { summarize } from "./nodes/summarize.js";
import { validateArgs } from "./nodes/validate-args.js";
import { contextSchema, messagesSchema, stateSchema } from "./state.js";
import type { TurnOptions } from "./turn/scope.js";

export interface SkillGraphOptions extends TurnOptions {
  /** Leave it out under a server or a parent graph, which supply their own. */
  checkpointer?: BaseCheckpointSaver;
  store?: BaseStore;
  name?: string;
}

/** High enough never to be met: `maxRounds` and the limit on repeated questions end a turn. */
const STEP_LIMIT = 100_000;

export type SkillGraph = CompiledStateGraph<
  { messages: BaseMessage[] },
  { messages?: Messages },
  string,
  typeof MessagesAnnotation.spec,
  typeof MessagesAnnotation.spec,
  // Any context fits, so that a parent's own keys can pass through.
  Record<never, never>
>;

const CompiledBase = CompiledStateGraph as unknown as new (
  fields: object,
) => { stream(input: unknown, options?: object): Promise<unknown> };

class SkillStateGraph extends CompiledBase {
  // LangGraph's default limit ends a turn after three calls, and a parent's limit overrides `withConfig`.
  override stream(input: unknown, options?: object) {
    return super.stream(input, { ...options, recursionLimit: STEP_LIMIT });
  }
}

/** Builds the compiled graph: invoke it, add it to a parent with `addNode`, or deploy it. */
export function createSkillGraph({
  checkpointer,
  store,
  name = "skillgraph",
  ...options
}: SkillGraphOptions): SkillGraph {
  checkOptions(options);
  const gateways = options.library.registry.all().flatMap((skill) => (skill.gateway ? gatewayNode(skill.name) : []));
  const edges = createEdges(options, gateways);

  const builder = new StateGraph({
    state: stateSchema,
    input: messagesSchema,
    output: messagesSchema,
    context: contextSchema,
  }).addNode(
    Object.entries({
      classifyDomain: asNode(classifyDomain, options),
      retrieveSkills: asNode(retrieveSkills, options),
      bindTools: asNode(bindTools, options),
      validateArgs: asNode(validateArgs, options),
      askUser: asNode(askUser, options),
      execute: asNode(execute, options),
      summarize: asNode(summarize, options),
    }),
  );
  for (const node of gateways) builder.addNode(node, createGatewayGraph(options)).addEdge(node, "validateArgs");
  builder
    .addEdge(START, "classifyDomain")
    .addEdge("classifyDomain", "retrieveSkills")
    .addEdge("retrieveSkills", "bindTools")
    .addConditionalEdges("bindTools", edges.checkOrEnd, ["validateArgs", END])
    .addConditionalEdges("validateArgs", edges.afterValidate, ["askUser", "execute", "summarize", ...gateways])
    .addConditionalEdges("askUser", edges.checkOrEnd, ["validateArgs", END])
    .addEdge("execute", "summarize")
    .addConditionalEdges("summarize", edges.afterSummarize, ["execute", "retrieveSkills"]);
  return new SkillStateGraph({ ...builder.compile({ checkpointer, store, name }) }) as unknown as SkillGraph;
}

function checkOptions({ library, model, maxRounds }: TurnOptions): void {
  if (!library?.registry)
    throw new TypeError("createSkillGraph needs a library: await createSkillLibrary({ skills }).");
  if (model && typeof model.bindTools !== "function") {
    throw new TypeError("The model cannot call tools. Pass a chat model that has bindTools, with no tools bound yet.");
  }
  if (maxRounds !== undefined && !(Number.isInteger(maxRounds) && maxRounds > 0)) {
    throw new RangeError("maxRounds must be a whole number, 1 or more.");
  }
}
