import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type SkillUpdate, stateSchema } from "../state.js";
import { type CallTask, runCall } from "../turn/run-call.js";
import type { Scope } from "../turn/scope.js";

/** Each call is a task of its own, so a sibling's pause or failure never runs it again. */
export async function execute(task: CallTask, scope: Scope & { stateKeys?: string[] }): Promise<SkillUpdate> {
  const call = await runCall(task, scope, () => readState(scope.config, ["messages", ...(scope.stateKeys ?? [])]));
  const command = call.outcome?.status === "ok" ? call.outcome.command : undefined;
  const update = Object.entries(command?.toParent ? {} : (command?.update ?? {}));
  return { ...Object.fromEntries(update.filter(([key]) => !(key in stateSchema.shape))), calls: call };
}

/** Read on demand, so that the task need not carry the state into a checkpoint. */
function readState({ configurable }: LangGraphRunnableConfig, keys: string[]): Record<string, unknown> {
  return configurable?.__pregel_read?.(keys) ?? {};
}
