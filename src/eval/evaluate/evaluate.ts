import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { User } from "../../tools/skill-spec.js";
import type { Case } from "../cases/case.js";
import { fitCases } from "../cases/fit-cases.js";
import { mean, rateOf } from "../rate.js";
import { userWithEveryRole } from "../stand-in.js";
import type { PromptOptions } from "./ask-for-choice.js";
import { EVAL_FORMAT, type EvalReport, type ModelReport, type OnProgress, type SweepPoint } from "./eval-report.js";
import { Journal } from "./journal.js";
import { mapBounded, type Pace } from "./map-bounded.js";
import { runModel } from "./model-runner.js";
import { narrowCatalog } from "./narrow-catalog.js";
import { scoreRetrieval, tokensOf } from "./score-retrieval.js";
import { abstentionOf, confusionsOf, retrievalRates, scoreGroups, shareFound } from "./summarize-results.js";

const SWEEP_SIZES = [5, 15, 30, 100];

export interface EvaluateOptions extends PromptOptions {
  cases: readonly Case[];
  /** By name. Each is asked to choose for every case. Without any, retrieval alone is measured. */
  models?: Record<string, BaseChatModel>;
  /** For cases that name no user. Default: one who holds every role. */
  user?: User;
  /** Also measures with catalogs of 5, 15, 30 and 100 skills. */
  sweep?: boolean;
  /** Cases in flight at once. Default: 4. */
  concurrency?: number;
  /** The first wait after a rate limit that names none. It doubles each time. Default: 1,000. */
  backoffMs?: number;
  /** Models' replies are saved here as they come, and a later run takes up from them. */
  resumeFile?: string;
  onProgress?: OnProgress;
  /** Called when calls to a model are held back. */
  onWait?(waitMs: number, cause: string): void;
}

/** Measures how well a library serves some cases. It never runs a skill. */
export async function evaluate(options: EvaluateOptions): Promise<EvalReport> {
  const { library, user = userWithEveryRole(library) } = options;
  const cases = fitCases(library, options.cases, user);
  const journal = new Journal(options.resumeFile);
  const names = (await library.list({ user })).map(({ name }) => name);
  const { results, models } = await measure(cases, "", journal, options);
  const scored = results.filter(({ targets }) => targets.length > 0);
  const rates = retrievalRates(results);

  let sweep: SweepPoint[] | undefined;
  if (options.sweep) {
    sweep = [];
    const expecting = cases.filter(({ expected }) => expected.length > 0);
    for (const size of [...SWEEP_SIZES.filter((size) => size < names.length), names.length]) {
      const narrowed = expecting.map((testCase) => narrowCatalog(library, testCase, names, size));
      const point = await measure(narrowed, ` among ${size} skills`, journal, options);
      const choiceAccuracy = Object.fromEntries(point.models.map((model) => [model.name, model.choiceAccuracy]));
      sweep.push({ skills: size, ...retrievalRates(point.results), choiceAccuracy });
    }
  }
  return {
    format: EVAL_FORMAT,
    type: "eval",
    skills: names.length,
    cases: cases.length,
    top1: rates.top1.value,
    recallAt5: rates.recallAt5.value,
    rates: {
      ...rates,
      offeredRecall: rateOf(scored.map(({ targets, offered }) => shareFound(targets, offered))),
      childTop1: rateOf(scored.flatMap(({ child, expected }) => (child === undefined ? [] : expected.includes(child)))),
    },
    abstention: abstentionOf(results),
    meanOffered: mean(results.map(({ offered }) => offered.length)) ?? 0,
    tokens: { offered: Math.round(mean(results.map(({ tokens }) => tokens)) ?? 0), all: tokensOf(library, names) },
    byDomain: scoreGroups(scored, ({ targets }) => targets.flatMap((name) => library.get(name)?.domain ?? [])),
    bySkill: scoreGroups(scored, ({ expected }) => expected),
    byTag: scoreGroups(results, ({ tags }) => tags),
    confusions: confusionsOf(results),
    models,
    sweep,
    results,
  };
}

async function measure(cases: readonly Case[], suffix: string, journal: Journal, options: EvaluateOptions) {
  const { library, systemPrompt, listSkills, concurrency = 4, backoffMs = 1000, onProgress, onWait } = options;
  const paceOf = (task: string): Pace => ({
    concurrency,
    onDone: (done, total) => onProgress?.(task + suffix, done, total),
  });
  const results = await mapBounded(cases, paceOf("Ranking"), (testCase) => scoreRetrieval(library, testCase));
  const models: ModelReport[] = [];
  for (const [name, model] of Object.entries(options.models ?? {})) {
    const run = { name, model, journal, backoffMs, onWait, library, systemPrompt, listSkills };
    models.push(await runModel(run, cases, results, paceOf(`Asking ${name}`)));
  }
  return { results, models };
}
