import type { Comparison } from "../evaluate/compare-runs.js";
import type { CaseResult, EvalReport, GroupScore } from "../evaluate/eval-report.js";
import { isFailing } from "../evaluate/summarize-results.js";
import { describeInterval, percent, type Rate } from "../rate.js";
import type { Table } from "./table.js";

export function describeRun({ cases, skills, meanOffered, tokens }: EvalReport): string {
  const count = (value: number) => value.toLocaleString("en");
  return (
    `${count(cases)} cases, ${count(skills)} skills. ${meanOffered.toFixed(1)} skills are offered on average: ` +
    `about ${count(tokens.offered)} tokens, against ${count(tokens.all)} for all.`
  );
}

export function headlineRates({ rates, abstention }: EvalReport): [string, Rate][] {
  const all: [string, Rate][] = [
    ["Top-1", rates.top1],
    ["Recall@5", rates.recallAt5],
    ["Expected skill offered", rates.offeredRecall],
    ["Right gateway child", rates.childTop1],
    ["Abstained, none fits", abstention.whenNoneFits],
    ["Abstained, one fits", abstention.whenOneFits],
  ];
  return all.filter(([, { of }]) => of > 0);
}

export function ratesTable(title: string, rates: [string, Rate][]): Table {
  const rows = rates.map(([name, rate]) => [name, percent(rate.value), describeInterval(rate), rate.of]);
  return { title, head: ["Measure", "Rate", "95% interval", "Cases"], rows };
}

export function modelsTable({ models }: EvalReport): Table {
  const cell = (rate: Rate) => (rate.of > 0 ? `${percent(rate.value)} (${describeInterval(rate)})` : "–");
  return {
    title: "Models",
    head: ["Model", "Choice", "Arguments", "Wrong call", "No call", "Tokens in", "Tokens out", "Failed"],
    rows: models.map((model) => [
      model.name,
      ...[model.choiceAccuracy, model.argumentAccuracy, model.wrongCallRate, model.noCallRate].map(cell),
      ...[model.tokens.input, model.tokens.output].map((tokens) => tokens?.toFixed(0) ?? "–"),
      model.failed,
    ]),
  };
}

export function groupTable(kind: "Domain" | "Skill" | "Tag", groups: readonly GroupScore[]): Table {
  return {
    title: `By ${kind.toLowerCase()}, worst first`,
    head: [kind, "Cases", "Top-1", "95% interval", "Recall@5", "95% interval"],
    rows: groups.map(({ name, cases, top1, recallAt5 }) => [
      name,
      cases,
      ...[top1, recallAt5].flatMap((rate) => [percent(rate.value), describeInterval(rate)]),
    ]),
  };
}

export function confusionsTable({ confusions }: EvalReport): Table {
  return {
    title: "Most confused",
    head: ["Expected", "Came first", "Times", "Share", "Example"],
    rows: confusions.map(({ expected, got, count, share, example }) => [expected, got, count, percent(share), example]),
  };
}

export function sweepTable({ sweep = [], models }: EvalReport): Table {
  return {
    title: "By size of catalog",
    head: ["Skills", "Top-1", "Recall@5", ...models.map(({ name }) => `${name} choice`)],
    rows: sweep.map(({ skills, top1, recallAt5, choiceAccuracy }) => [
      skills,
      ...[top1, recallAt5, ...Object.values(choiceAccuracy)].map(({ value }) => percent(value)),
    ]),
  };
}

export function failuresTable({ results, models }: EvalReport): Table {
  const rows = results.flatMap((result, at) => {
    const faults = isFailing(result) ? [describeMiss(result)] : [];
    for (const { name, choices } of models) {
      const { verdict, calls = [], wrongArgs, error } = choices[at] ?? {};
      const called = error ?? calls.map(({ skill }) => skill).join(", ");
      if (verdict !== "right") faults.push(`${name}: ${verdict}${called && ` (${called})`}`);
      if (wrongArgs?.length) faults.push(`${name}: wrong ${wrongArgs.join(", ")}`);
    }
    return faults.length > 0 ? [[result.input, describeNames(result.expected), faults.join("; ")]] : [];
  });
  return { title: "Failing cases", head: ["Request", "Expected", "What happened"], rows };
}

function describeMiss({ targets, ranking, offered, top1, child }: CaseResult): string {
  if (targets.length === 0)
    return `offered ${offered[0]}${offered.length > 1 ? ` and ${offered.length - 1} more` : ""}`;
  const absent = targets.filter((name) => !ranking.includes(name));
  const first = ranking[0] ?? "nothing";
  if (absent.length > 0) return `${targets.length > 1 ? `${absent.join(", ")} ` : ""}not in the top 5; ${first} first`;
  if (!top1) return `ranked ${ranking.findIndex((name) => targets.includes(name)) + 1}; ${first} first`;
  return offered.length === 0 ? "ranked first, but nothing offered" : `the gateway put ${child} first`;
}

export function describeNames(names: readonly string[]): string {
  return names.join(", ") || "(no skill)";
}

export function measuresTable(title: string, { measures }: Comparison): Table {
  const rows = measures.map(({ name, before, after }) => [name, percent(before), percent(after)]);
  return { title, head: ["Measure", "Before", "After"], rows };
}

export function comparisonTables(comparison: Comparison): Table[] {
  const describe = (label: string, names: string[]) => (names.length > 0 ? [`${label} ${names.join(", ")}`] : []);
  return [
    measuresTable("Against the baseline", comparison),
    {
      title: "Changed cases",
      head: ["Change", "Request", "Expected", "First before", "First now"],
      rows: comparison.changes.map(({ broke, fixed, input, expected, before = "", after = "" }) => [
        [...describe("broke", broke), ...describe("fixed", fixed)].join("; "),
        input,
        describeNames(expected),
        before,
        after,
      ]),
    },
  ];
}

export function describeComparison({ shared, added, removed, changes, broken, regressed }: Comparison): string {
  const apart = added + removed > 0 ? ` ${added} new and ${removed} removed cases were not compared.` : "";
  const counts = `of ${shared} cases, ${broken} broke and ${changes.length - broken} improved.`;
  return `${regressed ? "Regression" : "No regression"}: ${counts}${apart}`;
}
