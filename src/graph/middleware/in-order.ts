import { setImmediate } from "node:timers/promises";
import type { Call } from "../../tools/call.js";
import { nextBatch } from "../../tools/run/next-batch.js";
import type { Scope } from "../turn/scope.js";

interface Round {
  waiting: Map<string, () => void>;
  running: number;
}

const rounds = new Map<string, Round>();

/**
 * An agent starts all of a round's calls at once. This holds each back until it is in the next batch, so that writes
 * keep the model's order. It waits only for calls that have arrived: other middleware may answer or pause the rest.
 */
export async function inOrder<Result>(
  call: Call,
  calls: readonly Call[],
  scope: Scope,
  work: () => Promise<Result>,
): Promise<Result> {
  const id = calls[0]?.key;
  if (id === undefined || calls.length === 1) return work();
  const round: Round = rounds.get(id) ?? { waiting: new Map(), running: 0 };
  rounds.set(id, round);

  const isRead = ({ skill }: Call) => scope.library.get(skill)?.effect === "read";

  async function startNext(): Promise<void> {
    // Siblings start in the same tick, so one pause lets them all arrive.
    await setImmediate();
    if (round.running > 0) return;
    if (round.waiting.size === 0 && id) rounds.delete(id);
    for (const { key } of nextBatch(
      calls.filter(({ key }) => round.waiting.has(key)),
      isRead,
      scope,
    )) {
      round.running++;
      round.waiting.get(key)?.();
      round.waiting.delete(key);
    }
  }

  const started = new Promise<void>((start) => round.waiting.set(call.key, start));
  await startNext();
  await started;
  try {
    return await work();
  } finally {
    round.running--;
    await startNext();
  }
}
