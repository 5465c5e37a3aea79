import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { createInterface } from "node:readline";
import { type Feedback, TRACE_FORMAT, type TraceRecord, type TurnTrace } from "../../library/trace.js";
import { isObject } from "../../tools/json.js";
import type { OnProgress } from "../evaluate/eval-report.js";
import { InputError } from "../input-error.js";

const FEEDBACK_IN_MEMORY = 250_000;
const MOST_LINES_NAMED = 10;
const LINES_PER_PROGRESS = 10_000;

export type Label = Omit<Feedback, "requestId">;

export interface ReadTracesOptions {
  /** The most feedback records to hold at once. With more, the files are read in several passes. Default: 250,000. */
  feedbackInMemory?: number;
  onProgress?: OnProgress;
}

export interface TraceCounts {
  turns: number;
  /** Turns with feedback. */
  labelled: number;
  /** Feedback whose turn is in none of the files. */
  unmatchedFeedback: number;
  /** Lines that hold no record, such as one cut short by a crash. The first few are named. */
  unreadable: { count: number; lines: string[] };
}

/**
 * Calls `visit` once for each turn, with its feedback. Feedback may come any time after its turn, so it is read first,
 * and when there is too much of it to hold, the request ids are dealt into shares that take a pass each.
 */
export async function readTraces(
  paths: readonly string[],
  visit: (turn: TurnTrace, label: Label | undefined) => void,
  { feedbackInMemory = FEEDBACK_IN_MEMORY, onProgress }: ReadTracesOptions = {},
): Promise<TraceCounts> {
  const files = await Promise.all(paths.map(measure));
  let [lines, feedbackLines, linesRead] = [0, 0, 0];
  await eachLine(files, (text) => {
    lines++;
    if (mayBeFeedback(text)) feedbackLines++;
  });
  const shares = Math.max(1, Math.ceil(feedbackLines / feedbackInMemory));
  const counts: TraceCounts = { turns: 0, labelled: 0, unmatchedFeedback: 0, unreadable: { count: 0, lines: [] } };
  for (let share = 0; share < shares; share++) {
    const isOurs = (id: string) => shares === 1 || hash(id) % shares === share;
    const labels = new Map<string, Label & { isMatched?: true }>();
    await eachLine(files, (text, path, line) => {
      const record = mayBeFeedback(text) ? parseRecord(text, path, line) : undefined;
      if (record?.type === "feedback" && isOurs(record.requestId)) {
        labels.set(record.requestId, amend(labels.get(record.requestId), record));
      }
    });
    await eachLine(files, (text, path, line) => {
      if (++linesRead % LINES_PER_PROGRESS === 0) onProgress?.("Reading traces", linesRead, lines * shares);
      const record = parseRecord(text, path, line);
      if (!record && share === 0 && counts.unreadable.count++ < MOST_LINES_NAMED) {
        counts.unreadable.lines.push(`${path}:${line}`);
      }
      if (record?.type !== "turn" || !isOurs(record.requestId)) return;
      const label = labels.get(record.requestId);
      counts.turns++;
      if (label) {
        counts.labelled++;
        label.isMatched = true;
      }
      visit(record, label);
    });
    for (const { isMatched } of labels.values()) if (!isMatched) counts.unmatchedFeedback++;
  }
  if (counts.turns > 0) return counts;
  throw new InputError(
    `${paths.join(", ")} holds no turns. Traces are UTF-8 JSON Lines, as written by createSkillLibrary({ trace: FILE }).`,
  );
}

/** The size is fixed at the start, so that every pass sees the same records while a server appends more. */
async function measure(path: string) {
  const file = await stat(path);
  if (!file.isFile())
    throw new InputError(`${path} is not a file. Traces are read more than once, so a pipe won't do.`);
  return { path, size: file.size };
}

async function eachLine(
  files: readonly { path: string; size: number }[],
  visit: (text: string, path: string, line: number) => void,
): Promise<void> {
  for (const { path, size } of files.filter((file) => file.size > 0)) {
    const input = createReadStream(path, { end: size - 1 });
    let line = 0;
    try {
      for await (const padded of createInterface({ input, crlfDelay: Number.POSITIVE_INFINITY })) {
        line++;
        const text = padded.trim();
        if (text !== "") visit(text, path, line);
      }
    } finally {
      input.destroy();
    }
  }
}

function mayBeFeedback(text: string): boolean {
  return text.includes('"feedback"');
}

function parseRecord(text: string, path: string, line: number): TraceRecord | undefined {
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (!isObject(record) || typeof record.requestId !== "string" || typeof record.format !== "number") return undefined;
  if (record.format !== TRACE_FORMAT) {
    throw new InputError(`${path}:${line} has format ${record.format}, and this version reads ${TRACE_FORMAT}.`);
  }
  return isTurn(record) || isFeedback(record) ? (record as unknown as TraceRecord) : undefined;
}

function isTurn({ type, input, offered, calls }: Record<string, unknown>): boolean {
  const isCall = (call: unknown) =>
    isObject(call) && typeof call.skill === "string" && Array.isArray(call.repairs) && Array.isArray(call.questions);
  return (
    type === "turn" &&
    typeof input === "string" &&
    Array.isArray(offered) &&
    Array.isArray(calls) &&
    calls.every(isCall)
  );
}

function isFeedback({ type, verdict, expected }: Record<string, unknown>): boolean {
  return type === "feedback" && (expected == null ? verdict === "good" || verdict === "bad" : Array.isArray(expected));
}

/** Later feedback wins. A thumbs-down keeps an earlier correction, and a thumbs-up withdraws it. */
function amend(earlier: Label | undefined, { verdict, expected }: Label): Label {
  if (verdict === "good") return { verdict, expected: expected ?? undefined };
  return { verdict: verdict ?? earlier?.verdict, expected: expected ?? earlier?.expected };
}

function hash(text: string): number {
  let sum = 0;
  for (let at = 0; at < text.length; at++) sum = Math.imul(sum ^ text.charCodeAt(at), 0x01000193);
  return sum >>> 8;
}
