import type { ExecutionOptions } from "../../tools/run/execution-options.js";
import { type Ledger, memoryLedger } from "../../tools/run/ledger.js";
import { readRecord, threadOf, writeRecord } from "../../tools/run/thread-records.js";
import type { Scope } from "./scope.js";

const inMemory = new WeakMap<Scope["library"], Ledger>();

/** The host's ledger, else the thread's own checkpointer, else this process's memory. */
export function ledgerOf({ ledger, config, library }: Scope & ExecutionOptions): Ledger {
  if (ledger) return ledger;
  const thread = threadOf(config);
  if (thread) return { read: (key) => readRecord(thread, key), write: (key, entry) => writeRecord(thread, key, entry) };
  const own = inMemory.get(library) ?? memoryLedger();
  inMemory.set(library, own);
  return own;
}
