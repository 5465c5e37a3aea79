import { END, START, StateGraph } from "@langchain/langgraph";
import { z } from "zod/v4";
import { asNode } from "./as-node.js";
import { type SkillState, stateSchema } from "./state.js";
import { fillArgs } from "./turn/fill-args.js";
import { pickChild } from "./turn/pick-child.js";
import type { Scope, TurnOptions } from "./turn/scope.js";

/** Serves the first call that waits for a gateway. The child's call then goes back to validateArgs. */
export function createGatewayGraph(options: TurnOptions) {
  return (
    new StateGraph({
      state: stateSchema,
      output: z.object({ calls: stateSchema.shape.calls, trace: z.any().optional() }),
    })
      .addNode("pickChild", asNode(pickChildNode, options, "checkMs"))
      .addNode("fillArgs", asNode(fillArgsNode, options, "checkMs"))
      .addEdge(START, "pickChild")
      .addEdge("pickChild", "fillArgs")
      .addEdge("fillArgs", END)
      // It never pauses (askUser asks for it), so it has nothing to checkpoint.
      .compile({ checkpointer: false })
  );
}

export async function pickChildNode({ calls, messages }: SkillState, scope: Scope) {
  const call = calls.find(({ stage }) => stage === "gateway");
  return call ? { calls: await pickChild(call, messages, scope) } : {};
}

export async function fillArgsNode({ calls, messages }: SkillState, scope: Scope) {
  const call = calls.find(({ stage, needsArgs }) => stage === "check" && needsArgs);
  const child = call && scope.library.get(call.skill);
  // A child that is refused, or is a gateway itself, is validateArgs's to deal with.
  if (!call || !child || child.gateway || !(await scope.library.access.permits(scope.caller.user, child))) return {};
  return { calls: await fillArgs(call, child, messages, scope) };
}
