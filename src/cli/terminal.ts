import type { OnProgress } from "../eval/evaluate/eval-report.js";
import { isNumeric, type Table } from "../eval/report/table.js";

const PIPED_WIDTH = 140;
const NARROWEST_COLUMN = 16;
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u30ff\uff01-\uff60]/gu;

/** Requests and descriptions come from others, and a control character in one could rewrite the screen. */
function harmless(text: string): string {
  return text.replace(/(?![\n\t])\p{Cc}/gu, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** The result, on standard output. */
export function print(text: string): void {
  process.stdout.write(`${harmless(text)}\n`);
}

/** Anything but the result, on standard error. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${harmless(text)}\n`);
}

let lastShownAt = Date.now();

/** One line that is redrawn on a terminal, and a line every few seconds in a log. */
export const showProgress: OnProgress = (task, done, total) => {
  const { isTTY } = process.stderr;
  if (Date.now() - lastShownAt < (isTTY ? 100 : 5000)) return;
  lastShownAt = Date.now();
  const text = `${task}: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}`;
  process.stderr.write(isTTY ? `\r\x1b[K${text}` : `${text}\n`);
};

export function clearProgress(): void {
  if (process.stderr.isTTY) process.stderr.write("\r\x1b[K");
}

/** Joins the parts of a report, leaving out those that are empty. */
export function paragraphs(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join("\n\n");
}

/** Empty if the table has no rows. The widest columns are cut to fit the terminal. */
export function drawTable(table: Table, limit = Number.POSITIVE_INFINITY): string {
  const { title, head, rows } = table;
  if (rows.length === 0) return "";
  const lines = [head, ...rows.slice(0, limit)].map((row) =>
    row.map((cell) => harmless(String(cell).replace(/\s+/g, " "))),
  );
  const widths = head.map((_, at) => lines.reduce((most, line) => Math.max(most, widthOf(line[at] ?? "")), 0));
  const room = (process.stdout.columns || PIPED_WIDTH) - 2 * head.length;
  let cap = room;
  while (cap > NARROWEST_COLUMN && widths.reduce((sum, width) => sum + Math.min(width, cap), 0) > room) cap--;
  const numeric = head.map((_, at) => isNumeric(table, at));
  const drawn = lines.map((line) => line.map((cell, at) => fit(cell, Math.min(widths[at] ?? 0, cap), numeric[at])));
  const rest = rows.length > limit ? [`  … and ${rows.length - limit} more (see --limit or --json)`] : [];
  return [title, ...drawn.map((cells) => `  ${cells.join("  ")}`.trimEnd()), ...rest].join("\n");
}

function widthOf(text: string): number {
  return [...text].length + (text.match(WIDE)?.length ?? 0);
}

function fit(text: string, width: number, flushRight = false): string {
  let shown = text;
  if (widthOf(text) > width) {
    const kept = [...text].slice(0, width);
    while (kept.length > 0 && widthOf(kept.join("")) >= width) kept.pop();
    shown = `${kept.join("")}…`;
  }
  const padding = " ".repeat(Math.max(0, width - widthOf(shown)));
  return flushRight ? padding + shown : shown + padding;
}

/** For work that cannot count its steps: says what is going on if it takes a while. */
export function whileWaiting<Result>(task: string, work: Promise<Result>): Promise<Result> {
  const timer = setTimeout(() => note(`${task}…`), 2000);
  return work.finally(() => clearTimeout(timer));
}
