import { type Database, effectsOn } from "./database.js";
import { startWorker } from "./start-worker.js";

const HOSTS = ["graph", "nested", "middleware"] as const;

/** Pauses a thread on an approval, and has two processes say yes together. `atomic: false` is the control. */
export async function measureRaces(database: Database, times: { atomic: number; control: number }) {
  const workers = await Promise.all([startWorker(database), startWorker(database)]);

  async function race(races: number, atomic: boolean) {
    const total = { races, oneEffect: 0, bothToldSuccess: 0 };
    for (let at = 0; at < races; at++) {
      const job = {
        order: `${atomic ? "A" : "C"}${at}`,
        host: HOSTS[at % HOSTS.length] ?? "graph",
        atomic,
        approval: true,
      };
      await workers[0].take({ ...job, action: "send" });
      if ((await effectsOn(database, job.order)) > 0) throw new Error("A refund ran before it was approved.");
      const reports = await Promise.all(workers.map((worker) => worker.take({ ...job, action: "approve" })));
      total.oneEffect += Number((await effectsOn(database, job.order)) === 1);
      total.bothToldSuccess += Number(reports.every((report) => report?.statuses.join() === "success"));
    }
    return total;
  }

  try {
    return { postgresLedger: await race(times.atomic, true), defaultLedger: await race(times.control, false) };
  } finally {
    await Promise.all(workers.map((worker) => worker.kill()));
  }
}
