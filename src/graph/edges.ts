import { END, type LangGraphRunnableConfig, Send } from "@langchain/langgraph";
import { aliasOf } from "../tools/alias.js";
import { callerOf } from "../tools/caller-of.js";
import { languageOf } from "../tools/conversation.js";
import { nextBatch } from "../tools/run/next-batch.js";
import type { SkillState } from "./state.js";
import type { CallTask } from "./turn/run-call.js";
import type { TurnOptions } from "./turn/scope.js";

export const gatewayNode = (name: string) => `gateway_${aliasOf(name)}`;

/** Where the graph goes next. `gateways` are the names of the nodes that hold gateway subgraphs. */
export function createEdges({ library }: TurnOptions, gateways: readonly string[]) {
  function dispatch({ calls, messages }: SkillState, config: LangGraphRunnableConfig): Send[] {
    const language = languageOf(messages, callerOf(config).locale);
    const batch = nextBatch(calls, (call) => library.get(call.skill)?.effect === "read");
    return batch.map((call) => new Send("execute", { call, language } satisfies CallTask));
  }

  return {
    /** After bindTools and askUser: with no round in progress, the turn is over. */
    checkOrEnd: ({ draft }: SkillState) => (draft ? "validateArgs" : END),

    afterValidate(state: SkillState, config: LangGraphRunnableConfig) {
      const waiting = state.calls.find(({ stage }) => stage === "gateway");
      // Any gateway's subgraph can serve one that joined the library after the graph was drawn.
      if (waiting) return gateways.find((node) => node === gatewayNode(waiting.skill)) ?? gateways[0] ?? END;
      if (state.calls.some(({ stage }) => stage === "ask")) return "askUser";
      const tasks = dispatch(state, config);
      return tasks.length > 0 ? tasks : "summarize";
    },

    afterSummarize: (state: SkillState, config: LangGraphRunnableConfig) =>
      state.draft ? dispatch(state, config) : "retrieveSkills",
  };
}
