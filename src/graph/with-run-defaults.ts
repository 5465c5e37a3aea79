import { type BaseCheckpointSaver, CompiledStateGraph, getConfig } from "@langchain/langgraph";
import type { ExecutionOptions } from "../tools/run/execution-options.js";
import { CHECKPOINTER, STEPS_ARE_SAVED } from "../tools/run/thread-records.js";
import { sparseSaver } from "./sparse-saver.js";
import { checkMessageSize } from "./turn/check-message-size.js";

/** High enough never to be met: `maxRounds` and the limit on repeated questions end a turn. */
const STEP_LIMIT = 100_000;

interface RunOptions {
  durability?: string;
  checkpointDuring?: boolean;
  streamMode?: string | string[];
  interruptBefore?: string | string[];
  interruptAfter?: string | string[];
  configurable?: Record<string, unknown>;
}

const CompiledBase = CompiledStateGraph as unknown as new (
  fields: object,
) => {
  checkpointer?: BaseCheckpointSaver | boolean;
  config?: RunOptions;
  stream(input: unknown, options?: object): Promise<unknown>;
};

/** The compiled graph, with what every run of it needs. `invoke`, `streamEvents` and a parent all come through `stream`. */
export function withRunDefaults(compiled: object, graphOptions: object & ExecutionOptions): object {
  // A class for each graph, because `withConfig` copies a graph by calling its constructor.
  class SkillStateGraph extends CompiledBase {
    override async stream(input: unknown, given: RunOptions = {}) {
      checkMessageSize((input as { messages?: unknown } | null)?.messages, graphOptions);
      // LangGraph's default limit ends a turn after three calls, and a parent's limit overrides `withConfig`.
      return super.stream(input, {
        ...given,
        ...saving(given, this.config, this.checkpointer),
        recursionLimit: STEP_LIMIT,
      });
    }
  }
  return new SkillStateGraph({ ...compiled });
}

function saving(given: RunOptions, bound: RunOptions | undefined, ours: unknown): RunOptions {
  const options = { ...bound, ...given };
  if (options.checkpointDuring !== undefined) return {};
  const durability = options.durability ?? "sync";
  // Called inside a node with no configuration, a graph takes the node's, and any of ours would replace that.
  if (!given.configurable) return { durability };

  const all = { ...getConfig()?.configurable, ...bound?.configurable, ...given.configurable };
  const configurable = { ...given.configurable, [STEPS_ARE_SAVED]: !all[CHECKPOINTER] && durability === "sync" };
  const saver = all[CHECKPOINTER] ?? ours;
  if (typeof saver !== "object" || wantsEveryStep(options, all)) return { durability, configurable };
  return { durability, configurable: { ...configurable, [CHECKPOINTER]: sparseSaver(saver as BaseCheckpointSaver) } };
}

/** Breakpoints, debug streams and a server's clients, Studio among them, address single steps. */
function wantsEveryStep(options: RunOptions, configurable: Record<string, unknown>): boolean {
  const { durability, interruptBefore, interruptAfter, streamMode } = options;
  const isDebugged = [streamMode].flat().some((mode) => mode === "debug" || mode === "checkpoints");
  return Boolean(
    durability || interruptBefore?.length || interruptAfter?.length || configurable.graph_id || isDebugged,
  );
}
