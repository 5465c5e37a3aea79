import { groupBy } from "../group-by.js";
import { mean, rateOf } from "../rate.js";
import type { CaseResult, Choice, Confusion, GroupScore, ModelReport } from "./eval-report.js";

export function retrievalRates(results: readonly CaseResult[]) {
  return {
    top1: rateOf(results.flatMap(({ top1 }) => top1 ?? [])),
    recallAt5: rateOf(results.flatMap(({ recallAt5 }) => recallAt5 ?? [])),
  };
}

export function abstentionOf(results: readonly CaseResult[]) {
  const abstained = (fits: boolean) =>
    rateOf(results.filter(({ targets }) => targets.length > 0 === fits).map(({ offered }) => offered.length === 0));
  return { whenNoneFits: abstained(false), whenOneFits: abstained(true) };
}

export function shareFound(targets: readonly string[], names: readonly string[]): number {
  return targets.filter((name) => names.includes(name)).length / targets.length;
}

/** The worst group comes first. */
export function scoreGroups(results: readonly CaseResult[], keysOf: (result: CaseResult) => string[]): GroupScore[] {
  return [...groupBy(results, keysOf)]
    .map(([name, group]) => ({ name, cases: group.length, ...retrievalRates(group) }))
    .sort((a, b) => (a.top1.value ?? 2) - (b.top1.value ?? 2) || b.cases - a.cases || a.name.localeCompare(b.name));
}

/** Which skill came first in place of which, most often first. With several expected, no one of them was displaced. */
export function confusionsOf(results: readonly CaseResult[]): Confusion[] {
  const single = results.filter(({ targets }) => targets.length === 1);
  return [...groupBy(single, ({ targets }) => targets)]
    .flatMap(([expected, group]) =>
      [...groupBy(group, ({ top1, ranking }) => (top1 ? [] : ranking.slice(0, 1)))].map(([got, missed]) => ({
        expected,
        got,
        count: missed.length,
        share: missed.length / group.length,
        example: missed[0]?.input ?? "",
      })),
    )
    .sort((a, b) => b.count - a.count || b.share - a.share);
}

/** `choices` are in the order of `results`. */
export function summarizeChoices(name: string, choices: Choice[], results: readonly CaseResult[]): ModelReport {
  const replied = choices.filter(({ verdict }) => verdict !== "failed");
  const needed = choices.filter(({ verdict }, at) => verdict !== "failed" && results[at]?.expected.length);
  return {
    name,
    choiceAccuracy: rateOf(replied.map(({ verdict }) => verdict === "right")),
    argumentAccuracy: rateOf(replied.flatMap(({ wrongArgs }) => (wrongArgs ? [wrongArgs.length === 0] : []))),
    wrongCallRate: rateOf(replied.map(({ verdict }) => verdict === "wrong-call")),
    noCallRate: rateOf(needed.map(({ verdict }) => verdict === "no-call")),
    failed: choices.length - replied.length,
    tokens: {
      input: mean(replied.map(({ tokens }) => tokens.input)),
      output: mean(replied.map(({ tokens }) => tokens.output)),
    },
    choices,
  };
}

/** Whether retrieval got a case wrong: a miss, the wrong child of a gateway, or an offer where no skill fits. */
export function isFailing({ targets, expected, top1, recallAt5, offered, child }: CaseResult): boolean {
  if (targets.length === 0) return offered.length > 0;
  return !top1 || recallAt5 !== 1 || offered.length === 0 || (child !== undefined && !expected.includes(child));
}
