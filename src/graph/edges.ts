import { END, type LangGraphRunnableConfig, Send } from "@langchain/langgraph";
import { aliasOf } from "../tools/alias.js";
import { nextBatch } from "../tools/run/next-batch.js";
import type { SkillState } from "./state.js";
import { taskFor } from "./turn/run-call.js";
import { scopeOf, type TurnOptions } from "./turn/scope.js";

export const gatewayNode = (name: string) => `gateway_${aliasOf(name)}`;

/** Where the graph goes next. `gateways` are the names of the nodes that hold gateway subgraphs. */
export function createEdges(options: TurnOptions, gateways: readonly string[]) {
  function dispatch({ calls, messages }: SkillState, config: LangGraphRunnableConfig): Send[] {
    const scope = scopeOf(options, config);
    const batch = nextBatch(calls, (call) => options.library.get(call.skill)?.effect === "read", options);
    return batch.map((call) => new Send("execute", taskFor(call, messages, scope)));
  }

  return {
    /** An answer that changes the subject has become a new message. */
    afterAsk: ({ draft, messages }: SkillState) =>
      draft ? "validateArgs" : messages.at(-1)?.type === "human" ? "classifyDomain" : END,

    /** After bindTools: with no round in progress, the turn is over. */
    checkOrEnd: ({ draft }: SkillState) => (draft ? "validateArgs" : END),

    afterValidate(state: SkillState, config: LangGraphRunnableConfig) {
      const waiting = state.calls.find(({ stage }) => stage === "gateway");
      // Any gateway's subgraph can serve one that joined the library after the graph was drawn.
      if (waiting) return gateways.find((node) => node === gatewayNode(waiting.skill)) ?? (gateways[0] as string);
      if (state.calls.some(({ stage }) => stage === "ask")) return "askUser";
      const tasks = dispatch(state, config);
      return tasks.length > 0 ? tasks : "summarize";
    },

    /** The offer changes only when a call has found more skills, and a step that does nothing still costs time. */
    afterSummarize(state: SkillState, config: LangGraphRunnableConfig) {
      if (state.draft) return dispatch(state, config);
      return state.calls.some(({ found }) => found?.length) ? "retrieveSkills" : "bindTools";
    },
  };
}
