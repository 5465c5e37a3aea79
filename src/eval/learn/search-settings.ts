import { DEFAULT_THRESHOLDS, DEFAULT_WEIGHTS } from "../../retrievers/router-options.js";
import type { CaseResult } from "../evaluate/eval-report.js";
import { shareFound } from "../evaluate/summarize-results.js";
import { mean } from "../rate.js";
import type { Tuning } from "./tuning.js";

/** What one more offered skill costs, or offering everything would always look best. */
const COST_OF_AN_OFFER = 0.005;
/** About one chance in forty that a setting wins by luck. */
const STANDARD_ERRORS = 2;
const FEWEST_CASES = 30;

export type Settings = Pick<Tuning, "weights" | "thresholds">;

/** How well a case was served, up to 1. */
export function meritOf({ targets, top1, recallAt5, offered }: CaseResult): number {
  if (targets.length === 0) return Number(offered.length === 0);
  return (Number(top1) + Number(recallAt5) + shareFound(targets, offered)) / 3;
}

/** Moves one weight or threshold at a time, and keeps a move only if the gain is too large to be luck. */
export async function searchSettings(
  start: Settings,
  measure: (settings: Settings) => Promise<CaseResult[]>,
  onTried: (done: number, total: number) => void,
): Promise<Settings> {
  const scoresOf = async (settings: Settings) =>
    (await measure(settings)).map((result) => meritOf(result) - COST_OF_AN_OFFER * result.offered.length);
  let best = start;
  let bestScores = await scoresOf(start);
  if (bestScores.length < FEWEST_CASES) return start;

  const weights = { ...DEFAULT_WEIGHTS, ...start.weights };
  const { fit, fitWithVectors, offer } = { ...DEFAULT_THRESHOLDS, ...start.thresholds };
  const moves: Settings[] = [
    ...(["keywords", "learned", "history", "avoid"] as const).flatMap((name) =>
      [0.5, 2].map((factor) => ({ weights: { [name]: weights[name] * factor } })),
    ),
    ...[0.5, 1.5].map((factor) => ({ thresholds: { fit: fit * factor, fitWithVectors: fitWithVectors * factor } })),
    ...[offer * 0.75, offer * 0.75 + 0.25].map((moved) => ({ thresholds: { offer: Number(moved.toFixed(3)) } })),
  ];
  for (const [at, move] of moves.entries()) {
    const tried = {
      weights: { ...best.weights, ...move.weights },
      thresholds: { ...best.thresholds, ...move.thresholds },
    };
    const scores = await scoresOf(tried);
    if (isClearGain(scores.map((score, index) => score - (bestScores[index] ?? 0))))
      [best, bestScores] = [tried, scores];
    onTried(at + 1, moves.length);
  }
  return best;
}

function isClearGain(gains: readonly number[]): boolean {
  const gain = mean(gains) ?? 0;
  const variance = mean(gains.map((each) => (each - gain) ** 2)) ?? 0;
  return gain > STANDARD_ERRORS * Math.sqrt(variance / gains.length);
}
