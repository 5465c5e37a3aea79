import { fillArgsNode, pickChildNode } from "./gateway-graph.js";
import { validateArgs } from "./nodes/validate-args.js";
import { mergeCalls, type SkillState, type SkillUpdate } from "./state.js";
import type { Scope } from "./turn/scope.js";

/** validateArgs for a graph that was drawn with no gateway. One that joins the library later has no node, and is served here. */
export async function validateWithGateways(state: SkillState, scope: Scope): Promise<SkillUpdate> {
  let { calls, turn } = state;
  let nodes: ((state: SkillState, scope: Scope) => Promise<SkillUpdate>)[] = [validateArgs];
  do {
    for (const node of nodes) {
      const update = await node({ ...state, calls, turn }, scope);
      calls = mergeCalls(calls, update.calls ?? calls);
      turn = update.turn ?? turn;
    }
    nodes = [pickChildNode, fillArgsNode, validateArgs];
  } while (calls.some(({ stage }) => stage === "gateway"));
  return { calls, turn };
}
