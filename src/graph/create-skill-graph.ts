import type { BaseMessage } from "@langchain/core/messages";
import {
  type BaseCheckpointSaver,
  type BaseStore,
  type CompiledStateGraph,
  END,
  type Messages,
  type MessagesAnnotation,
  START,
  StateGraph,
} from "@langchain/langgraph";
import type { z } from "zod/v4";
import { checkOptionNames } from "../library/check-option-names.js";
import { type ExecutionOptions, limitsOf } from "../tools/run/execution-options.js";
import { asNode } from "./as-node.js";
import { createSkillNodes } from "./create-skill-nodes.js";
import { createEdges, gatewayNode } from "./edges.js";
import { createGatewayGraph } from "./gateway-graph.js";
import { contextSchema, messagesSchema, stateSchema } from "./state.js";
import { TURN_OPTIONS, type TurnOptions } from "./turn/scope.js";
import { UntracedEdge } from "./untraced-edge.js";
import { validateWithGateways } from "./validate-with-gateways.js";
import { withRunDefaults } from "./with-run-defaults.js";

export interface SkillGraphOptions extends TurnOptions, ExecutionOptions {
  /** Leave it out under a server or a parent graph, which supply their own. */
  checkpointer?: BaseCheckpointSaver;
  store?: BaseStore;
  name?: string;
  /** More state, for tools that read it or update it with a `Command`. */
  stateSchema?: z.ZodObject;
}

export type SkillGraph = CompiledStateGraph<
  { messages: BaseMessage[] },
  { messages?: Messages },
  string,
  typeof MessagesAnnotation.spec,
  typeof MessagesAnnotation.spec,
  // Any context fits, so that a parent's own keys can pass through.
  Record<never, never>
>;

/** Builds the compiled graph: invoke it, add it to a parent with `addNode`, or deploy it. */
export function createSkillGraph({
  checkpointer,
  store,
  name = "skillgraph",
  stateSchema: extra,
  ...options
}: SkillGraphOptions): SkillGraph {
  checkOptions(options);
  checkOptionNames("createSkillGraph", options, { ...TURN_OPTIONS, checkpointer, store, name, stateSchema: extra });
  limitsOf(options);
  const gateways = options.library.registry.all().flatMap((skill) => (skill.gateway ? gatewayNode(skill.name) : []));
  const edges = createEdges(options, gateways);

  const shape: Record<never, never> = extraShape(extra);
  const nodeOptions = { ...options, stateKeys: Object.keys(shape) };
  const nodes = createSkillNodes(nodeOptions);
  if (gateways.length === 0) nodes.validateArgs = asNode(validateWithGateways, options, "checkMs");
  const builder = new StateGraph({
    state: stateSchema.extend(shape),
    input: messagesSchema.extend(shape),
    output: messagesSchema.extend(shape),
    context: contextSchema,
  }).addNode(Object.entries(nodes));
  for (const node of gateways) builder.addNode(node, createGatewayGraph(options)).addEdge(node, "validateArgs");
  builder
    .addEdge(START, "classifyDomain")
    .addEdge("classifyDomain", "retrieveSkills")
    .addEdge("retrieveSkills", "bindTools")
    .addConditionalEdges("bindTools", new UntracedEdge(edges.checkOrEnd), ["validateArgs", END])
    .addConditionalEdges("validateArgs", new UntracedEdge(edges.afterValidate), [
      "askUser",
      "execute",
      "summarize",
      ...gateways,
    ])
    .addConditionalEdges("askUser", new UntracedEdge(edges.afterAsk), ["validateArgs", "classifyDomain", END])
    .addEdge("execute", "summarize")
    .addConditionalEdges("summarize", new UntracedEdge(edges.afterSummarize), [
      "execute",
      "retrieveSkills",
      "bindTools",
    ]);
  return withRunDefaults(builder.compile({ checkpointer, store, name }), options) as SkillGraph;
}

function extraShape(extra: z.ZodObject | undefined): object {
  const { messages: _ours, ...shape } = extra?.shape ?? {};
  const taken = Object.keys(shape).find((key) => key in stateSchema.shape);
  if (taken) throw new TypeError(`stateSchema may not have the key "${taken}", which the graph uses. Rename it.`);
  return shape;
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
