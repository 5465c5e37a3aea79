import type { BaseMessage } from "@langchain/core/messages";
import { registry } from "@langchain/langgraph/zod";
import { z } from "zod/v4";
import { type Node, runNode, type Traced } from "../run-node.js";
import { mergeCalls, type SkillState, type SkillUpdate } from "../state.js";
import type { Phase } from "../turn/record-turn.js";
import type { Scope } from "../turn/scope.js";

/** The graph's state, less the messages, which are the agent's. */
export interface Progress extends Omit<Traced<SkillState>, "messages"> {
  /** The round in `draft` comes from an earlier turn's question, and has yet to be put to the agent again. */
  isContinued?: boolean;
  /**
   * The round's values that stand in the agent's system prompt, for a round that resumes in another process. The
   * prompt itself is never stored, because a server's clients can read the state.
   */
  promptValues?: string[];
}

function advance(progress: Progress, { messages: _agents, calls, ...update }: Traced<SkillUpdate>): Progress {
  return { ...progress, ...update, calls: mergeCalls(progress.calls, calls ?? progress.calls) };
}

/** The leading underscore keeps it out of the agent's input and output. */
export const progressSchema = z.object({
  _skillgraph: z
    .any()
    .optional()
    .register(registry, { reducer: { fn: advance, schema: z.any() }, default: () => ({ calls: [] }) } as never),
});

export interface AgentState {
  messages: BaseMessage[];
  _skillgraph: Progress;
}

/** Runs the graph's own nodes one after another inside a hook, which is how the middleware shares every rule. */
export class Steps {
  progress: Progress;

  constructor(
    public messages: BaseMessage[],
    progress: Progress | undefined,
    readonly scope: Scope,
  ) {
    this.progress = { calls: [], ...progress } as Progress;
  }

  /** Returns the messages that the node would have written. */
  async run(node: Node, phase: Phase): Promise<BaseMessage[]> {
    const update = await runNode(node, phase, { ...this.progress, messages: this.messages }, this.scope);
    this.progress = advance(this.progress, update);
    return (update.messages ?? []) as BaseMessage[];
  }
}
