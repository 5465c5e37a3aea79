import { setTimeout as sleep } from "node:timers/promises";
import { Command } from "@langchain/langgraph";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import { createPostgresLedger } from "skillgraph/postgres";
import { connect } from "./database.js";
import { type Host, onThread, refundDesk } from "./refund-desk.js";

/** One turn for the worker to take. The thread is named for its order. */
export interface Job {
  order: string;
  host: Host;
  atomic: boolean;
  approval?: boolean;
  /** `recover` is what a host does after a crash: resume the thread, or send the request again if none was saved. */
  action: "send" | "approve" | "recover";
  request?: string;
}

export interface Report {
  order: string;
  error?: string;
  /** Of each tool message: `success`, `error` or `unknown`. */
  statuses: string[];
  replied: boolean;
}

const [url = "", schema = ""] = [process.env.WORKER_URL, process.env.WORKER_SCHEMA];
const { pool, checkpointer } = connect(url, schema);
const store = PostgresStore.fromConnString(url, { schema });
const ledger = await createPostgresLedger(pool, { table: `${schema}.ledger`, leaseMs: 2000 });
const desks = new Map<string, ReturnType<typeof refundDesk>>();

function deskFor({ host, atomic, approval }: Job) {
  const name = [host, atomic, approval].join();
  const desk =
    desks.get(name) ??
    refundDesk(host, {
      checkpointer,
      store,
      ledger: atomic ? ledger : undefined,
      settings: { approval },
      async work(order, { config }) {
        // The waits widen the moments that matter: sent but not done, and done but not reported.
        await sleep(Math.random() * 100);
        await pool.query(`INSERT INTO ${schema}.effects VALUES ($1)`, [order]);
        await (config as { store?: PostgresStore } | undefined)?.store?.put(["refunds"], order, { paid: true });
        await sleep(Math.random() * 100);
        return "Refunded.";
      },
    });
  desks.set(name, desk);
  return desk;
}

async function take(job: Job): Promise<Report> {
  const { order, action, request = `refund ${order}` } = job;
  const config = onThread(order);
  const canResume = action === "recover" && (await checkpointer.getTuple(config));
  const input = action === "approve" ? new Command({ resume: "yes" }) : canResume ? null : { messages: [request] };
  const { messages } = await (await deskFor(job)).invoke(input, config);
  const results = messages.filter(({ type }) => type === "tool");
  const statuses = results.map(({ text }) => (text === "Refunded." ? "success" : JSON.parse(text).status));
  return { order, statuses, replied: messages.at(-1)?.text.startsWith("Result:") === true };
}

process.on("disconnect", () => process.exit());
process.on("message", async (job: Job) => {
  const failed = (error: unknown) => ({ order: job.order, error: String(error), statuses: [], replied: false });
  process.send?.(await take(job).catch(failed));
});
process.send?.("ready");
