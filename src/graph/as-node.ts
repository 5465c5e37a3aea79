import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { SkillUpdate } from "./state.js";
import { type Scope, scopeOf, type TurnOptions } from "./turn/scope.js";

/** Binds a node to the graph's options, in the form that `addNode` takes. */
export function asNode<Input>(
  node: (input: Input, scope: Scope) => SkillUpdate | Promise<SkillUpdate>,
  options: TurnOptions,
) {
  // The zod state is loosely typed for Studio's sake; SkillState and SkillUpdate are the exact types.
  return (input: unknown, config: LangGraphRunnableConfig) => node(input as Input, scopeOf(options, config)) as object;
}
