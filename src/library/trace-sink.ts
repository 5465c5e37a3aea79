import { appendFile, mkdir } from "node:fs/promises";
import { dirname } from "node:path";
import type { SkillSpec } from "../tools/skill-spec.js";
import { type Feedback, TRACE_FORMAT, type TraceRecord } from "./trace.js";

export interface TraceOptions {
  /** Where each turn's record and each piece of feedback goes: a callback, or the path of a JSON Lines file. */
  trace?: string | ((record: TraceRecord) => unknown);
}

/** A slow sink may hold a turn for this long, and then finishes in the background. */
const PATIENCE_MS = 200;

async function write(sink: NonNullable<TraceOptions["trace"]>, record: TraceRecord): Promise<void> {
  if (typeof sink === "function") return void (await sink(record));
  await mkdir(dirname(sink), { recursive: true });
  // The file holds users' words, so only its owner may read it.
  await appendFile(sink, `${JSON.stringify(record)}\n`, { mode: 0o600 });
}

/** Sends a turn's record. A sink that fails or hangs never fails the turn. */
export async function sendTrace({ trace }: TraceOptions, record: TraceRecord): Promise<void> {
  if (!trace) return;
  await new Promise<void>((done) => {
    const timer = setTimeout(done, PATIENCE_MS);
    write(trace, record)
      .catch((error) => process.emitWarning(`skillgraph could not record a trace: ${error}`))
      .finally(() => {
        clearTimeout(timer);
        done();
      });
  });
}

/** Unlike a turn's record, feedback that cannot be stored is an error: the caller would otherwise lose it. */
export async function sendFeedback(
  library: { options: TraceOptions; get(name: string): SkillSpec | undefined },
  { requestId, verdict, expected }: Feedback,
): Promise<void> {
  const { trace } = library.options;
  if (!trace)
    throw new Error("Feedback is stored with the traces. Give createSkillLibrary a `trace` file or callback.");
  if (typeof requestId !== "string" || !requestId)
    throw new TypeError("Feedback needs a requestId. Get it with requestIdOf(result).");
  const isSound =
    (verdict === undefined ? expected !== undefined : ["good", "bad"].includes(verdict)) &&
    Array.isArray(expected ?? []);
  if (!isSound) throw new TypeError('Feedback needs a verdict ("good" or "bad"), or a list of expected skills.');
  const stray = expected?.find((name) => !library.get(name));
  if (stray !== undefined)
    throw new Error(`Feedback names ${JSON.stringify(stray)}, but the library has no such skill.`);
  await write(trace, {
    format: TRACE_FORMAT,
    type: "feedback",
    at: new Date().toISOString(),
    requestId,
    verdict,
    expected,
  });
}
