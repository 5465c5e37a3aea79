import { DEEPEST_IN_MESSAGE } from "../json.js";
import type { Ledger } from "./ledger.js";

/** How a graph or the middleware runs calls. */
export interface ExecutionOptions {
  /** Where writes are remembered. Default: beside the thread's checkpoints. See `skillgraph/postgres`. */
  ledger?: Ledger;
  limits?: Partial<Limits>;
}

export interface Limits {
  /** Of the text of the user's message. */
  messageCharacters: number;
  /** Of one call's arguments, as JSON. */
  argumentCharacters: number;
  argumentDepth: number;
  callsPerRound: number;
  /** Reads of one round that run at a time. */
  parallelReads: number;
  /** A larger raw output is kept by reference. */
  inlineOutputCharacters: number;
}

const DEFAULTS: Limits = {
  messageCharacters: 2_000_000,
  argumentCharacters: 2_000_000,
  argumentDepth: 32,
  callsPerRound: 128,
  parallelReads: 8,
  inlineOutputCharacters: 64_000,
};

export function limitsOf({ limits = {} }: object & ExecutionOptions): Limits {
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!(name in DEFAULTS)) throw new RangeError(`limits has no "${name}". Use: ${Object.keys(DEFAULTS).join(", ")}.`);
    if (!(value >= 1)) throw new RangeError(`limits.${name} must be a number, 1 or more.`);
  }
  if ((limits.argumentDepth ?? 0) > DEEPEST_IN_MESSAGE)
    throw new RangeError(
      `limits.argumentDepth may be ${DEEPEST_IN_MESSAGE} at most: LangChain cannot load deeper messages.`,
    );
  return { ...DEFAULTS, ...Object.fromEntries(given) };
}
