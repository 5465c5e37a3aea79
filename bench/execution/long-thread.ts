import { MemorySaver } from "@langchain/langgraph";
import type { Database } from "./database.js";
import { onThread, refundDesk } from "./refund-desk.js";

/** The same turns, a read and a write by turns, on one thread for each host. Hosts alternate, so they share any noise. */
export async function measureLongThread(turns: number, database?: Database, bareReplies = false) {
  const work = (order: string) => ({ order, status: "done", amount: 42.5, carrier: "Post", updated: "2031-03-05" });
  const runs = [];
  for (const host of ["graph", "createAgent"] as const) {
    const checkpointer = database?.checkpointer ?? new MemorySaver();
    runs.push({
      host,
      checkpointer,
      desk: await refundDesk(host, { checkpointer, bareReplies, work }),
      wallMs: 0,
      cpuMs: 0,
    });
  }
  for (let turn = 0; turn < turns; turn++) {
    for (const run of runs) {
      const [started, cpu] = [performance.now(), process.cpuUsage()];
      const request = `${turn % 2 ? "track" : "refund"} A${turn} for me please`;
      const { messages } = await run.desk.invoke(
        { messages: [{ role: "user", content: request }] },
        onThread(run.host),
      );
      const { user, system } = process.cpuUsage(cpu);
      run.wallMs += performance.now() - started;
      run.cpuMs += (user + system) / 1000;
      if (messages.length !== 4 * (turn + 1) || !messages.at(-1)?.text.includes(`"A${turn}"`))
        throw new Error(`${run.host} went wrong in turn ${turn}: ${messages.at(-1)?.text}`);
    }
  }
  return Promise.all(
    runs.map(async ({ host, checkpointer, wallMs, cpuMs }) => ({
      host,
      bytes: database ? await postgresBytes(database, host) : memoryBytes(checkpointer as MemorySaver),
      msPerTurn: Number((wallMs / turns).toFixed(1)),
      cpuMsPerTurn: Number((cpuMs / turns).toFixed(1)),
    })),
  );
}

/** As written, before Postgres compresses it. The ledger's records are in the same tables. */
async function postgresBytes({ pool, schema }: Database, thread: string): Promise<number> {
  const sum = (size: string, table: string) =>
    `(SELECT coalesce(sum(${size}), 0) FROM ${schema}.${table} WHERE thread_id = $1)`;
  const sums = [
    sum("octet_length(blob)", "checkpoint_blobs"),
    sum("octet_length(blob)", "checkpoint_writes"),
    sum("octet_length(checkpoint::text) + octet_length(metadata::text)", "checkpoints"),
  ];
  return Number((await pool.query(`SELECT ${sums.join(" + ")} AS bytes`, [thread])).rows[0].bytes);
}

function memoryBytes({ storage, writes }: MemorySaver): number {
  const size = (part: unknown): number =>
    part instanceof Uint8Array
      ? part.length
      : Object.values(typeof part === "object" ? (part ?? {}) : {}).reduce(
          (sum: number, inner) => sum + size(inner),
          0,
        );
  return size([storage, writes]);
}
