import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Node, runNode } from "./run-node.js";
import type { Phase } from "./turn/record-turn.js";
import { scopeOf, type TurnOptions } from "./turn/scope.js";

/** Binds a node to the graph's options, in the form that `addNode` takes. With a `phase`, it is traced. */
export function asNode<Input>(node: Node<Input>, options: TurnOptions, phase?: Phase) {
  // The zod state is loosely typed for Studio's sake; SkillState and SkillUpdate are the exact types.
  return (input: unknown, config: LangGraphRunnableConfig): object => {
    const scope = scopeOf(options, config);
    return phase ? runNode(node as Node, phase, input as never, scope) : node(input as Input, scope);
  };
}
