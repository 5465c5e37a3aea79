import { isObject } from "../../tools/json.js";
import { InputError } from "../input-error.js";
import { readJson } from "../read-input.js";
import { type CaseResult, type Choice, EVAL_FORMAT, type EvalReport } from "./eval-report.js";
import { shareFound } from "./summarize-results.js";

export interface Change extends Pick<CaseResult, "key" | "input" | "expected"> {
  /** The measures on which the case got worse, and better. */
  broke: string[];
  fixed: string[];
  /** The skill that came first. */
  before?: string;
  after?: string;
}

export interface Comparison {
  /** Cases in both runs. Only these are compared. */
  shared: number;
  added: number;
  removed: number;
  /** Each measure's mean over the shared cases. */
  measures: { name: string; before: number; after: number }[];
  /** Broken cases come first. */
  changes: Change[];
  broken: number;
  /** More cases broke than are allowed to, or a measure fell. */
  regressed: boolean;
}

/** Reads the output of an earlier `eval --json`. */
export async function readBaseline(path: string): Promise<EvalReport> {
  const report = readJson(path);
  const refusal = (cause: string) => new InputError(`${path} ${cause}. Make one with: skillgraph eval --json > FILE`);
  if (!isObject(report) || report.type !== "eval" || !Array.isArray(report.results)) throw refusal("is no baseline");
  if (report.format !== EVAL_FORMAT)
    throw refusal(`has format ${report.format}, and this version reads ${EVAL_FORMAT}`);
  return report as unknown as EvalReport;
}

/** Compares case by case, because an unchanged total can hide a broken case behind a fixed one. */
export function compareRuns(baseline: EvalReport, current: EvalReport, { allowBroken = 0 } = {}): Comparison {
  const [earlier, later] = [scoresByCase(baseline), scoresByCase(current)];
  const sums = new Map<string, { before: number; after: number; of: number }>();
  const changes: Change[] = [];
  let shared = 0;
  for (const [key, { result, scores }] of later) {
    const old = earlier.get(key);
    if (!old) continue;
    shared++;
    const { input, expected, ranking } = result;
    const change: Change = {
      key,
      input,
      expected,
      broke: [],
      fixed: [],
      before: old.result.ranking[0],
      after: ranking[0],
    };
    for (const [name, after] of scores) {
      const before = old.scores.get(name);
      if (before === undefined) continue;
      const sum = sums.get(name) ?? { before: 0, after: 0, of: 0 };
      sums.set(name, { before: sum.before + before, after: sum.after + after, of: sum.of + 1 });
      if (after !== before) (after < before ? change.broke : change.fixed).push(name);
    }
    if (change.broke.length + change.fixed.length > 0) changes.push(change);
  }
  if (shared === 0) throw new InputError("The baseline has none of these cases, so nothing can be compared.");

  const measures = [...sums].map(([name, { before, after, of }]) => ({ name, before: before / of, after: after / of }));
  const broken = changes.filter(({ broke }) => broke.length > 0).length;
  return {
    shared,
    added: later.size - shared,
    removed: earlier.size - shared,
    measures,
    changes: changes.sort((a, b) => b.broke.length - a.broke.length),
    broken,
    regressed: broken > allowBroken || measures.some(({ before, after }) => after < before - 1e-9),
  };
}

function scoresByCase({ results, models }: EvalReport) {
  return new Map(
    results.map((result, at) => {
      const entries = [
        ...retrievalScores(result),
        ...models.flatMap(({ name, choices }) => choiceScores(name, choices[at])),
      ];
      return [result.key, { result, scores: new Map(entries) }];
    }),
  );
}

function retrievalScores({ targets, expected, top1, recallAt5, offered, child }: CaseResult): [string, number][] {
  if (targets.length === 0) return [["abstention", Number(offered.length === 0)]];
  const scores: [string, number][] = [
    ["top-1", Number(top1)],
    ["recall@5", Number(recallAt5)],
    ["offered", shareFound(targets, offered)],
  ];
  return child === undefined ? scores : [...scores, ["child", Number(expected.includes(child))]];
}

function choiceScores(model: string, choice: Choice | undefined): [string, number][] {
  if (!choice || choice.verdict === "failed") return [];
  const chose: [string, number] = [`${model} choice`, Number(choice.verdict === "right")];
  return choice.wrongArgs ? [chose, [`${model} arguments`, Number(choice.wrongArgs.length === 0)]] : [chose];
}
