import { LRUCache } from "lru-cache";
import type { Case } from "../cases/case.js";
import { confirmedSkills, isReal, skillCalls } from "../stats/place-turn.js";
import { type ReadTracesOptions, readTraces, type TraceCounts } from "../stats/read-traces.js";

const THREADS_REMEMBERED = 50_000;

export interface ConfirmedRequest extends Case {
  /** The skills that were called for it at the time, rightly or not. */
  called?: string[];
}

/** The turns whose feedback says which skills serve them. A bare thumbs-down does not, and nor does silence. */
export async function confirmedRequests(
  paths: string | readonly string[],
  { onProgress, onRead }: Pick<ReadTracesOptions, "onProgress"> & { onRead?(counts: TraceCounts): void } = {},
): Promise<ConfirmedRequest[]> {
  const confirmed: ConfirmedRequest[] = [];
  // Learned alone, "yes, do that" would be tied to whichever skill it happened to follow.
  const lastInput = new LRUCache<string, string>({ max: THREADS_REMEMBERED });
  const counts = await readTraces(
    [paths].flat(),
    (turn, label) => {
      const { input, threadId, requestId } = turn;
      const earlier = threadId && lastInput.get(threadId);
      if (threadId) lastInput.set(threadId, input);
      const expected = confirmedSkills(turn, label);
      if (!expected || input.trim() === "") return;
      const history = earlier ? [{ role: "user", content: earlier }] : undefined;
      const called = skillCalls(turn).flatMap((call) => (isReal(call) ? call.skill : []));
      confirmed.push({ input, history, expected, called, at: `Request ${requestId}` });
    },
    // One pass keeps the turns of a thread in order.
    { onProgress, feedbackInMemory: Number.POSITIVE_INFINITY },
  );
  onRead?.(counts);
  return confirmed;
}
