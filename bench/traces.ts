// Times `traceStats` on made-up traces, and shows that its memory does not grow with them.
// Usage: tsx bench/traces.ts [records] [share of turns with feedback]
import { appendFileSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TraceRecord } from "skillgraph";
import { traceStats } from "skillgraph/eval";

const [records = 1_000_000, labelledShare = 0.1] = process.argv.slice(2).map(Number);
const SKILLS = 500;

function recordsOf(at: number): TraceRecord[] {
  const names = [0, 1, 2, 3, 4].map((rank) => `domain-act-thing${(at * 7 + rank) % SKILLS}`);
  const [skill = ""] = names;
  const requestId = String(at).padStart(36, "0");
  const startedAt = new Date(at * 1000).toISOString();
  const status = at % 19 === 0 ? "error" : "ok";
  const turn: TraceRecord = {
    format: 1,
    type: "turn",
    requestId,
    startedAt,
    input: `Please look up record number ${at} for me`,
    domains: ["domain"],
    decidedBy: "similarity",
    candidates: names.map((name, rank) => ({ name, score: 1 / (rank + 1) })),
    offered: names,
    calls: [{ skill, args: { id: at }, repairs: [], questions: [], status, durationMs: (at * 31) % 1999 }],
    askedAgain: false,
    outcome: "replied",
    timings: { routingMs: 1, modelMs: 900, checkMs: 1, executeMs: 40, totalMs: 942 },
    tokens: { input: 800, output: 40 },
  };
  if (Math.floor((at + 1) * labelledShare) === Math.floor(at * labelledShare)) return [turn];
  return [turn, { format: 1, type: "feedback", requestId, at: startedAt, verdict: at % 3 ? "good" : "bad" }];
}

const folder = mkdtempSync(join(tmpdir(), "skillgraph-"));
const file = join(folder, "traces.jsonl");
try {
  for (let at = 0, written = 0; written < records; ) {
    const batch = Array.from({ length: 100 }, () => recordsOf(at++)).flat();
    appendFileSync(file, batch.map((record) => `${JSON.stringify(record)}\n`).join(""));
    written += batch.length;
  }
  const start = process.cpuUsage();
  const { turns, labelled } = await traceStats(file);
  const { user, system } = process.cpuUsage(start);
  const peakMb = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log({
    turns,
    labelled,
    fileMb: Math.round(statSync(file).size / 2 ** 20),
    cpuS: (user + system) / 1e6,
    peakMb,
  });
} finally {
  rmSync(folder, { recursive: true });
}
