import { setTimeout as sleep } from "node:timers/promises";
import { type Database, effectsOn } from "./database.js";
import { startWorker } from "./start-worker.js";
import type { Job } from "./worker.js";

type Lane = Pick<Job, "host" | "atomic">;
type Worker = Awaited<ReturnType<typeof startWorker>>;

const OURS: Lane[] = (["graph", "graph", "nested", "nested", "middleware"] as const).flatMap((host) => [
  { host, atomic: false },
  { host, atomic: true },
]);
/** It shows that the measurement can find a duplicate. */
const CONTROL: Lane[] = Array(2).fill({ host: "createAgent", atomic: false });

const tally = () => ({ killed: 0, duplicates: 0, reportedFailed: 0, falseSuccess: 0, wedged: 0, unknown: 0 });

/**
 * Each process runs write turns back to back in ten lanes, and is killed at a random moment. So one kill cuts ten
 * turns, each at its own point. The next process resumes them, and then takes one more turn on each thread.
 */
export async function measureKills(database: Database, turns: number) {
  const totals = { skillgraph: tally(), createAgent: tally() };
  let count = 0;
  let worker = await startWorker(database);

  async function runUntilKilled(lane: Lane): Promise<Job> {
    await sleep(Math.random() * 300);
    for (const doomed = worker; ; ) {
      const job: Job = { ...lane, order: `A${++count}`, action: "send" };
      const report = await doomed.take(job);
      if (!report) return job;
      if (!report.replied) throw new Error(`A turn failed without being killed: ${JSON.stringify({ job, report })}`);
    }
  }

  try {
    while (totals.skillgraph.killed < turns) {
      const running = Promise.all([...OURS, ...CONTROL].map(runUntilKilled));
      await Promise.race([running, sleep(800 + Math.random() * 700)]);
      await worker.kill();
      const cut = await running;
      worker = await startWorker(database);
      await Promise.all(
        cut.map((job) => recover(job, worker, database, totals[job.host === "createAgent" ? job.host : "skillgraph"])),
      );
    }
    return totals;
  } finally {
    await worker.kill();
  }
}

async function recover(job: Job, worker: Worker, database: Database, total: ReturnType<typeof tally>) {
  const report = await worker.take({ ...job, action: "recover" });
  const effects = await effectsOn(database, job.order);
  const next = await worker.take({ ...job, action: "send", request: `refund ${job.order}B` });
  const [status] = report?.statuses ?? [];
  const isWedged = !report?.replied || !status || next?.statuses.at(-1) !== "success";
  if (isWedged) console.error("Wedged:", job, report, next);
  total.killed++;
  total.duplicates += Number(effects > 1);
  total.reportedFailed += Number(effects > 0 && status === "error");
  total.falseSuccess += Number(effects === 0 && status === "success");
  total.unknown += Number(status === "unknown");
  total.wedged += Number(isWedged);
}
