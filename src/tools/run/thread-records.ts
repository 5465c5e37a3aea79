import { setTimeout as sleep } from "node:timers/promises";
import { type BaseCheckpointSaver, emptyCheckpoint, type LangGraphRunnableConfig } from "@langchain/langgraph";

export interface Thread {
  checkpointer: BaseCheckpointSaver;
  id: string;
}

/** Set in `configurable` by a graph that saves each step before the next, and has no saved parent. */
export const STEPS_ARE_SAVED = "__skillgraph_steps_are_saved";
export const CHECKPOINTER = "__pregel_checkpointer";
const LONGEST_SAVE_MS = 5000;

/** A checkpointer that may hold a step back. */
export interface SavesOnDemand {
  /** Saves the current step, and returns its namespace. */
  saveNow(): Promise<string | undefined>;
}

/** The thread that a run belongs to. Undefined without a checkpointer. */
export function threadOf({ configurable }: LangGraphRunnableConfig): Thread | undefined {
  const checkpointer = configurable?.[CHECKPOINTER];
  const id = configurable?.thread_id;
  return checkpointer && id !== undefined ? { checkpointer, id: String(id) } : undefined;
}

/**
 * A record is a checkpoint in a namespace of its own, as a subgraph's is. So it works with any checkpointer, is never
 * copied into later checkpoints, and is deleted with its thread.
 */
function addressOf({ id }: Thread, name: string) {
  return { configurable: { thread_id: id, checkpoint_ns: `skillgraph:${name}` } };
}

export async function readRecord<Value>(thread: Thread, name: string): Promise<Value | undefined> {
  const text = (await thread.checkpointer.getTuple(addressOf(thread, name)))?.checkpoint.channel_values.record;
  return typeof text === "string" ? JSON.parse(text) : undefined;
}

export async function writeRecord(thread: Thread, name: string, value: unknown): Promise<void> {
  const empty = emptyCheckpoint();
  // Some checkpointers keep the first value of each version, so no two records may share one.
  const versions = { record: empty.id };
  const checkpoint = { ...empty, channel_values: { record: JSON.stringify(value) }, channel_versions: versions };
  const metadata = { source: "update" as const, step: 0, parents: {} };
  await thread.checkpointer.put(addressOf(thread, name), checkpoint, metadata, versions);
}

/**
 * By default LangGraph saves a step while the next one runs. A crash would then lose the very request that a write
 * belongs to, so this waits for the checkpoint of every graph around the call.
 */
export async function stepsSaved(config: LangGraphRunnableConfig & { durability?: string }): Promise<void> {
  const thread = threadOf(config);
  const saved = await (thread?.checkpointer as Partial<SavesOnDemand> | undefined)?.saveNow?.();
  if (!thread || config.durability === "exit" || config.configurable?.[STEPS_ARE_SAVED]) return;
  const giveUpAt = Date.now() + LONGEST_SAVE_MS;
  for (const [checkpoint_ns, checkpoint_id] of Object.entries(config.configurable?.checkpoint_map ?? {})) {
    if (checkpoint_ns === saved) continue;
    const address = { configurable: { thread_id: thread.id, checkpoint_ns, checkpoint_id } };
    for (let waitMs = 1; !(await thread.checkpointer.getTuple(address)); waitMs = Math.min(2 * waitMs, 100)) {
      // A graph between here and the root may save only on exit.
      if (Date.now() > giveUpAt) return;
      await sleep(waitMs);
    }
  }
}
