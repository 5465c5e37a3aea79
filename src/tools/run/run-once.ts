import { isGraphInterrupt } from "@langchain/langgraph";
import { holding, type Ledger, type LedgerEntry } from "./ledger.js";
import { CUT_OFF, type Failure, type Outcome } from "./outcome.js";
import { warn } from "./warn.js";

/** A call that may run now. */
export interface Admitted {
  idempotent?: boolean;
  run(onLate?: (outcome: Outcome) => void): Promise<Outcome>;
  reconcile(): Promise<Outcome | undefined>;
}

export interface Write {
  key: string;
  ledger: Ledger;
  signal?: AbortSignal;
  admit(): Promise<Admitted | Failure>;
  /** The form in which an outcome is stored and reported. */
  keep(outcome: Outcome): Promise<Outcome>;
  /** Told of a result that came after the write was reported as unknown. */
  onLate(outcome: Outcome): void;
}

export interface Settled {
  outcome: Outcome;
  /** `replayed` is an earlier run's outcome: nothing was sent this time. */
  how: "ran" | "replayed" | "denied";
}

/**
 * Sends a write unless the ledger shows that it was sent before. The ledger is read first, so that a write which
 * happened is never reported as denied. If the ledger cannot be reached this throws, and the thread can be resumed.
 */
export function runOnce(write: Write): Promise<Settled> {
  const { key, ledger, signal } = write;
  return holding(ledger, key, signal, async () => {
    const entry = await ledger.read(key);
    const earlier = earlierOutcome(entry);
    if (earlier && earlier.status !== "unknown") return { outcome: earlier, how: "replayed" };

    const call = await write.admit();
    if ("status" in call) return earlier ? { outcome: earlier, how: "replayed" } : { outcome: call, how: "denied" };
    if (earlier && !call.idempotent) {
      const found = await call.reconcile();
      if (found?.status === "ok") return { outcome: await record(write, found), how: "replayed" };
      // An attempt that outlived its deadline may yet land. One that died with its process cannot.
      if (!found || entry?.state !== "started") return { outcome: earlier, how: "replayed" };
    }
    return { outcome: await send(write, call, call.idempotent ? earlier : undefined), how: "ran" };
  });
}

function earlierOutcome(entry: LedgerEntry | undefined): Outcome | undefined {
  if (!entry || entry.state === "paused") return undefined;
  return entry.state === "finished" ? entry.outcome : CUT_OFF;
}

async function send(write: Write, call: Admitted, doubt: Outcome | undefined): Promise<Outcome> {
  const { key, ledger, signal } = write;
  signal?.throwIfAborted();
  await ledger.write(key, { format: 1, state: "started" });
  if (signal?.aborted && !doubt) {
    await ledger.write(key, { format: 1, state: "paused" });
    throw signal.reason;
  }
  const onLate = (late: Outcome) =>
    void holding(ledger, key, undefined, () => record(write, late)).then(write.onLate, (error) =>
      warn("A late result could not be recorded", error),
    );
  try {
    const outcome = await call.run(onLate);
    return await record(write, outcome.status === "error" && doubt ? doubt : outcome);
  } catch (error) {
    if (isGraphInterrupt(error)) await ledger.write(key, { format: 1, state: "paused" });
    throw error;
  }
}

/** The outcome stands even if it cannot be recorded. A replay would then find "started", and say unknown. */
async function record({ key, ledger, keep }: Write, whole: Outcome): Promise<Outcome> {
  const outcome = await keep(whole);
  await ledger
    .write(key, { format: 1, state: "finished", outcome })
    .catch((error) => warn("The ledger could not record an outcome", error));
  return outcome;
}
