import type { Call } from "../call.js";
import { type ExecutionOptions, limitsOf } from "./execution-options.js";

/** The calls that may run together next: the leading reads, or one write, so that writes keep the model's order. */
export function nextBatch(
  calls: readonly Call[],
  isRead: (call: Call) => boolean,
  options: object & ExecutionOptions = {},
): Call[] {
  const waiting = calls.filter((call) => call.stage === "run").slice(0, limitsOf(options).parallelReads);
  const firstWrite = waiting.findIndex((call) => !isRead(call));
  return firstWrite === -1 ? waiting : waiting.slice(0, Math.max(firstWrite, 1));
}
