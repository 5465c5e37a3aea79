import { Runnable } from "@langchain/core/runnables";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { SkillState } from "./state.js";

/** Given a function, LangGraph opens a run each time it takes the edge, which clutters traces and is 5% of a turn. */
export class UntracedEdge<Next> extends Runnable<SkillState, Next> {
  lc_namespace = ["skillgraph"];

  constructor(private readonly route: (state: SkillState, config: LangGraphRunnableConfig) => Next) {
    super();
  }

  async invoke(state: SkillState, config: LangGraphRunnableConfig = {}): Promise<Next> {
    return this.route(state, config);
  }
}
