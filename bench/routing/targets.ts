import { type Accuracy, type Measures, mean } from "./measure.js";
import type { measureSpeed } from "./speed.js";

export interface SetResult {
  set: string;
  mode: string;
  isEnglish: boolean;
  ours: Measures;
  peers: Accuracy[];
}

export const percent = (share: number) => (Number.isNaN(share) ? "-" : (100 * share).toFixed(1));
export const printRow = (...cells: (string | number)[]) => console.log(cells.join("\t"));

/** Our misses over those of the best peer. */
export function missRatio({ ours, peers }: SetResult, measure: "recall" | "heldOutRecall"): number {
  return (1 - ours[measure]) / (1 - Math.max(...peers.map((peer) => peer[measure])));
}

export function printTargets(results: SetResult[], mode: string): void {
  const sets = results.filter((result) => result.mode === mode);
  const english = sets.filter(({ isEnglish }) => isEnglish);
  const worst = (of: (measures: Measures) => number) => Math.max(...sets.map(({ ours }) => of(ours)));
  const named = (some: SetResult[]) => some.map(({ set }) => set).join(", ") || "none";
  for (const [label, measure] of [
    ["all cases", "recall"],
    ["held out", "heldOutRecall"],
  ] as const) {
    const ratio = Math.exp(mean(english.map((result) => Math.log(missRatio(result, measure)))));
    printRow(
      mode,
      `misses against the best peer, geometric mean of ${english.length} English sets, ${label}`,
      ratio.toFixed(3),
    );
    printRow(
      mode,
      `sets behind the best peer, ${label}`,
      named(sets.filter((result) => missRatio(result, measure) > 1)),
    );
  }
  printRow(mode, "nothing offered though a skill fits, worst set, %", percent(worst(({ noneInScope }) => noneInScope)));
  printRow(mode, "skills offered, mean, worst set", worst(({ offered }) => offered).toFixed(1));
  printRow(
    mode,
    "sets where the offer's recall is below recall@5",
    named(sets.filter(({ ours }) => ours.offeredRecall < ours.recall)),
  );
  printRow(mode, "turns that need the arbiter, worst set, %", percent(worst(({ contested }) => contested)));
}

export function printSpeed(rows: Awaited<ReturnType<typeof measureSpeed>>): void {
  printRow("mode", "skills", "build s", "heap MB", "select ms", "× smallest", "toolpick ms", "÷ toolpick");
  for (const row of rows) {
    const smallest = rows.find(({ mode }) => mode === row.mode) ?? row;
    const peer = row === smallest ? [row.peerMs.toFixed(2), (row.selectMs / row.peerMs).toFixed(3)] : [];
    const growth = (row.selectMs / smallest.selectMs).toFixed(1);
    printRow(
      row.mode,
      row.size,
      (row.buildMs / 1000).toFixed(1),
      row.heapMb.toFixed(0),
      row.selectMs.toFixed(2),
      growth,
      ...peer,
    );
  }
}
