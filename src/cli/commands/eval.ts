import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { readCases } from "../../eval/cases/read-cases.js";
import { type Comparison, compareRuns, readBaseline } from "../../eval/evaluate/compare-runs.js";
import type { EvalReport } from "../../eval/evaluate/eval-report.js";
import { evaluate } from "../../eval/evaluate/evaluate.js";
import { isFailing } from "../../eval/evaluate/summarize-results.js";
import { percent } from "../../eval/rate.js";
import * as tables from "../../eval/report/eval-tables.js";
import { htmlReport } from "../../eval/report/html-report.js";
import { fingerprint } from "../../tools/json.js";
import {
  collect,
  count,
  EXIT,
  fraction,
  limitOption,
  refuseToOverwrite,
  required,
  type Subcommand,
  saveFile,
  searchOptions,
} from "../command.js";
import { connectModel, nameOfModel } from "../connect.js";
import { modelsOf, openProject, WORK_FOLDER } from "../open-project.js";
import { drawTable, note, paragraphs, showProgress } from "../terminal.js";

interface Flags {
  baseline?: string;
  allowBroken?: number;
  minTop1?: number;
  minRecall?: number;
  sweep?: boolean;
  html?: string;
  concurrency: number;
  resume?: string;
  limit: number;
}

export const evalCommand: Subcommand<Flags> = {
  declare: (program) =>
    searchOptions(program.command("eval"))
      .description("measure retrieval, and any models' choices, on labelled cases; no skill is run")
      .option("--cases <file>", "JSON Lines of { input, history, expected }, or CSV with those columns")
      .option("--model <name>", "a model on an OpenAI-compatible server; repeat to compare", collect)
      .option("--no-model", "measure retrieval alone, whatever the configuration says")
      .option("--baseline <file>", "an earlier --json output; exits 1 if a case or a measure got worse")
      .option("--allow-broken <cases>", "cases that may break, so long as no measure falls (default: 0)", count(0))
      .option("--min-top1 <fraction>", "exit 1 below this", fraction)
      .option("--min-recall <fraction>", "exit 1 below this recall@5", fraction)
      .option("--sweep", "also measure among 5, 15, 30 and 100 skills")
      .option("--html <file>", "write a self-contained report")
      .option("--concurrency <cases>", "cases in flight at once", count(1), 4)
      .option("--resume <file>", `keep models' replies here (default: in ${WORK_FOLDER}, until a run completes)`)
      .addOption(limitOption(10)),

  async act(settings) {
    const { sweep, concurrency, systemPrompt, limit, html } = settings;
    const casesFile = required(settings.cases, "cases");
    for (const output of [html, settings.resume])
      refuseToOverwrite(output, [casesFile, settings.baseline, settings.skills]);
    const cases = await readCases(casesFile);
    const baseline = settings.baseline === undefined ? undefined : await readBaseline(settings.baseline);
    const models: Record<string, BaseChatModel> = {};
    // Evaluation backs off by itself, for all calls at once, so the client must not retry as well.
    for (const given of modelsOf(settings)) models[nameOfModel(given)] = await connectModel(given, 0);
    const { library, user } = await openProject(settings);

    const run = fingerprint([resolve(casesFile), Object.keys(models), process.env.OPENAI_BASE_URL]).slice(0, 12);
    const journal = Object.keys(models).length > 0 ? join(WORK_FOLDER, `eval-${run}.jsonl`) : undefined;
    const resumeFile = settings.resume ?? journal;
    const options = { library, user, cases, models, sweep, concurrency, systemPrompt, resumeFile };
    const onWait = (waitMs: number, cause: string) =>
      note(`The model gave no reply (${cause}). Waiting ${Math.ceil(waitMs / 1000)} s.`);
    const report = await evaluate({ ...options, onProgress: showProgress, onWait });
    const comparison = baseline && compareRuns(baseline, report, settings);
    if (html) saveFile(html, htmlReport(report, comparison));

    const gaps = gapsIn(report);
    const shortfalls = shortfallsOf(report, settings);
    if (journal && gaps.length === 0) rmSync(journal, { force: true });
    for (const line of [...gaps, ...shortfalls]) note(line);
    const hasFailed = shortfalls.length > 0 || comparison?.regressed;
    return {
      json: { ...report, baseline: comparison },
      text: () => paragraphs(describe(report, comparison, limit), html && `Wrote ${html}.`),
      exitCode: gaps.length > 0 ? EXIT.unable : hasFailed ? EXIT.failed : EXIT.ok,
    };
  },
};

/** What keeps the figures from being those that were asked for. */
function gapsIn({ models, results, sweep = [] }: EvalReport): string[] {
  const gaps = models.flatMap(({ name, failed, choices }) => {
    const unanswered = sweep.reduce(
      (sum, point) => sum + point.top1.of - (point.choiceAccuracy[name]?.of ?? 0),
      failed,
    );
    const cause = choices.find(({ error }) => error)?.error ?? "in the sweep";
    return unanswered > 0
      ? [`${name} gave no reply to ${unanswered} cases (${cause}). Run again to ask only those.`]
      : [];
  });
  const degraded = results.filter((result) => result.degraded).length;
  return degraded > 0 ? [...gaps, `The embedder failed on ${degraded} cases, so keywords alone ranked them.`] : gaps;
}

function shortfallsOf({ top1, recallAt5 }: EvalReport, { minTop1, minRecall }: Flags): string[] {
  const check = (name: string, value: number | null, least = 0) =>
    (value ?? 0) < least ? [`${name} is ${percent(value)}, below the least allowed, ${percent(least)}.`] : [];
  return [...check("Top-1", top1, minTop1), ...check("Recall@5", recallAt5, minRecall)];
}

function describe(report: EvalReport, comparison: Comparison | undefined, limit: number): string {
  const details = comparison
    ? tables.comparisonTables(comparison)
    : [
        tables.groupTable("Domain", report.byDomain),
        tables.groupTable("Tag", report.byTag),
        tables.groupTable("Skill", report.bySkill),
        tables.confusionsTable(report),
        tables.failuresTable(report),
      ];
  return paragraphs(
    tables.describeRun(report),
    drawTable(tables.ratesTable("Retrieval", tables.headlineRates(report))),
    drawTable(tables.modelsTable(report)),
    drawTable(tables.sweepTable(report)),
    ...details.map((table) => drawTable(table, limit)),
    comparison && tables.describeComparison(comparison),
    comparison?.regressed &&
      comparison.measures.every(({ before, after }) => after >= before) &&
      `No measure fell. To accept this trade, add --allow-broken ${comparison.broken}.`,
    !comparison &&
      report.results.some(isFailing) &&
      'To see why a case fails: skillgraph explain "REQUEST" --skill EXPECTED',
  );
}
