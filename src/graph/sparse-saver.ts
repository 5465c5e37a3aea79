import type { RunnableConfig } from "@langchain/core/runnables";
import type { BaseCheckpointSaver, Checkpoint } from "@langchain/langgraph";
import type { SavesOnDemand } from "../tools/run/thread-records.js";
import type { Turn } from "./turn/turn.js";

type Put = Parameters<BaseCheckpointSaver["put"]>;
type PutWrites = Parameters<BaseCheckpointSaver["putWrites"]>;

const NEXT = "branch:to:";
const STOPS = ["__interrupt__", "__error__"];

/**
 * Where a run is worth resuming from: the user's message, and every second round. Each costs a copy of the whole
 * transcript, and this way a crash loses two rounds of reads at most.
 */
function isMilestone({ channel_values: values }: Checkpoint): boolean {
  const round = (values.turn as Turn | undefined)?.round ?? 0;
  return `${NEXT}classifyDomain` in values || (`${NEXT}bindTools` in values && round > 0 && round % 2 === 0);
}

function isEnd({ channel_values: values }: Checkpoint): boolean {
  const tasks = values.__pregel_tasks as unknown[] | undefined;
  return !tasks?.flat().length && !Object.keys(values).some((name) => name.startsWith(NEXT) || name === "__start__");
}

/**
 * A checkpointer for one run, which saves milestones, pauses, failures and the step before a write. The steps between
 * have no effects, so a resume can do them again, and a turn costs two or three checkpoints in place of nine.
 */
export function sparseSaver(saver: BaseCheckpointSaver): BaseCheckpointSaver {
  // A run begins by loading its own checkpoint. Other namespaces are records and subgraphs, which pass through.
  let namespace: string | undefined;
  const isOurs = ({ configurable }: RunnableConfig) => (configurable?.checkpoint_ns ?? "") === namespace;
  let savedId: string | undefined;
  let held: Put | undefined;
  let heldWrites: PutWrites[] = [];
  let saving: Promise<unknown> = Promise.resolve();

  function save(): Promise<unknown> {
    if (!held) return saving;
    const put = held;
    savedId = put[1].id;
    const writes = heldWrites.filter(([{ configurable }]) => configurable?.checkpoint_id === savedId);
    [held, heldWrites] = [undefined, []];
    saving = saving.then(async () => {
      await saver.put(...put);
      await Promise.all(writes.map((write) => saver.putWrites(...write)));
    });
    return saving;
  }

  const own: Pick<BaseCheckpointSaver, "getTuple" | "put" | "putWrites"> & SavesOnDemand = {
    saveNow: () => save().then(() => namespace),

    async getTuple(config) {
      namespace ??= config.configurable?.checkpoint_ns ?? "";
      if (!isOurs(config)) return saver.getTuple(config);
      await save();
      const tuple = await saver.getTuple(config);
      savedId ??= tuple?.checkpoint.id;
      return tuple;
    },

    async put(config, checkpoint, metadata, versions) {
      if (!isOurs(config)) return saver.put(config, checkpoint, metadata, versions);
      // It takes the place of the checkpoints that were skipped: their parent, and the channels that they changed.
      held = [held?.[0] ?? config, checkpoint, metadata, { ...held?.[3], ...versions }];
      if (metadata.source === "fork" || isEnd(checkpoint)) await save();
      // Nothing depends on a milestone yet. If it fails, so does the next save, which is awaited.
      else if (isMilestone(checkpoint)) save().catch(() => {});
      return { configurable: { ...config.configurable, checkpoint_id: checkpoint.id } };
    },

    async putWrites(...write) {
      const [config, writes] = write;
      if (!isOurs(config)) return saver.putWrites(...write);
      if (writes.some(([channel]) => STOPS.includes(channel))) await save();
      else if (config.configurable?.checkpoint_id !== savedId) return void heldWrites.push(write);
      await Promise.all([saving, saver.putWrites(...write)]);
    },
  };

  return new Proxy(saver, {
    get(target, name) {
      const value = Object.hasOwn(own, name) ? own[name as keyof typeof own] : Reflect.get(target, name);
      return typeof value === "function" && name !== "constructor" ? value.bind(target) : value;
    },
  });
}
