import { fork } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import type { Database } from "./database.js";
import type { Job, Report } from "./worker.js";

const WEDGED_AFTER_MS = 60_000;

/** A child process that takes turns. A turn that is cut off by `kill` reports nothing. */
export async function startWorker({ url, schema }: Database) {
  const child = fork(fileURLToPath(new URL("./worker.ts", import.meta.url)), {
    execArgv: ["--import", "tsx"],
    env: { ...process.env, WORKER_URL: url, WORKER_SCHEMA: schema },
  });
  const closed = once(child, "exit");
  await Promise.race([
    once(child, "message"),
    closed.then(() => Promise.reject(new Error("The worker did not start."))),
  ]);
  const waiting = new Map<string, (report: Report) => void>();
  child.on("message", (report: Report) => waiting.get(report.order)?.(report));

  return {
    async take(job: Job): Promise<Report | undefined> {
      const reported = new Promise<Report>((resolve) => waiting.set(job.order, resolve));
      const stuck = { order: job.order, error: "no answer", statuses: [], replied: false };
      const timer = setTimeout(() => waiting.get(job.order)?.(stuck), WEDGED_AFTER_MS);
      child.send(job, () => {});
      const report = await Promise.race([reported, closed.then(() => undefined)]);
      clearTimeout(timer);
      return report;
    },
    async kill() {
      child.kill("SIGKILL");
      await closed;
    },
  };
}
