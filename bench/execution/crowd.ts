import { setImmediate } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { BaseCheckpointSaver } from "@langchain/langgraph";
import { onThread, refundDesk } from "./refund-desk.js";

const USERS = 50;

/** Runs `threads` turns at once, `runs` times over on new threads. One call in ten throws, and one in ten hangs. */
export async function measureCrowd(checkpointer: BaseCheckpointSaver, threads: number, runs: number) {
  setFlagsFromString("--expose-gc");
  const collect = runInNewContext("gc");
  const total = {
    turns: 0,
    failedOrHung: 0,
    crossTalk: 0,
    repeatedWrites: 0,
    unhandledRejections: 0,
    heapMb: [] as number[],
  };
  const onUnhandled = () => total.unhandledRejections++;
  const sent = new Map<string, number>();
  const fateOf = (order: string) => ["throws", "hangs"][Math.floor(Number(order.split("-")[1]) / 2) % 10] ?? "works";
  const desk = await refundDesk("graph", {
    checkpointer,
    settings: { timeoutMs: 100, roles: ["customer"], rateLimit: { calls: threads * runs, perMs: 1000 } },
    work(order, { user }) {
      sent.set(order, (sent.get(order) ?? 0) + 1);
      if (fateOf(order) === "throws") throw new Error(`${order} broke for ${user?.id}.`);
      return fateOf(order) === "hangs" ? new Promise(() => {}) : `${order} done for ${user?.id}.`;
    },
  });

  async function turn(run: number, at: number) {
    const [order, user, verb] = [`A${run}-${at}`, `user${at % USERS}`, at % 2 ? "track" : "refund"];
    const context = { user: { id: user, roles: ["customer"] } };
    const { messages } = await desk.invoke({ messages: [`${verb} ${order}`] }, { ...onThread(order), context });
    const expected = { works: `${order} done for ${user}.`, throws: `${order} broke for ${user}.` }[fateOf(order)];
    const isOwn = messages.length === 4 && messages[0]?.text === `${verb} ${order}`;
    total.turns++;
    total.failedOrHung += Number(messages[2]?.text.includes('"retryable"'));
    total.crossTalk += Number(!isOwn || !messages[3]?.text.includes(expected ?? '"type":"timeout"'));
    total.repeatedWrites += Number(verb === "refund" && sent.get(order) !== 1);
    sent.delete(order);
  }

  process.on("unhandledRejection", onUnhandled);
  for (let run = 0; run < runs; run++) {
    await Promise.all(Array.from({ length: threads }, (_, at) => turn(run, at)));
    await setImmediate();
    collect();
    total.heapMb.push(Number((process.memoryUsage().heapUsed / 1e6).toFixed(1)));
  }
  process.off("unhandledRejection", onUnhandled);
  return total;
}
