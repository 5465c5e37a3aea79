import { LRUCache } from "lru-cache";
import type { Outcome } from "./outcome.js";

/** What is known of one write. */
export type LedgerEntry = { format: 1 } & (
  | { state: "started" }
  | { state: "paused" }
  | { state: "finished"; outcome: Outcome }
);

/** Remembers writes by their idempotency key. */
export interface Ledger {
  read(key: string): Promise<LedgerEntry | undefined>;
  /** Resolves once the entry is durable. */
  write(key: string, entry: LedgerEntry): Promise<void>;
  /** Waits until no other living process holds the key, takes it, and returns the function that lets it go. */
  lock?(key: string, signal?: AbortSignal): Promise<() => Promise<void>>;
}

/** For runs with no checkpointer, which cannot be resumed. It only has to catch a "yes" that is sent twice. */
export function memoryLedger(): Ledger {
  const entries = new LRUCache<string, string>({
    max: 1000,
    maxSize: 8_000_000,
    sizeCalculation: ({ length }) => length,
    ttl: 3_600_000,
  });
  return {
    read: async (key) => JSON.parse(entries.get(key) ?? "null") ?? undefined,
    write: async (key, entry) => {
      entries.set(key, JSON.stringify(entry));
    },
  };
}

const queues = new Map<string, Promise<unknown>>();

/** Runs `work` when nothing else holds the key: in this process, and in any other if the ledger can lock. */
export function holding<Result>(
  ledger: Ledger,
  key: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result> {
  const result = (queues.get(key) ?? Promise.resolve()).then(async () => {
    const release = await ledger.lock?.(key, signal);
    try {
      return await work();
    } finally {
      await release?.();
    }
  });
  const leave = () => queues.get(key) === tail && queues.delete(key);
  const tail: Promise<unknown> = result.then(leave, leave);
  queues.set(key, tail);
  return result;
}
