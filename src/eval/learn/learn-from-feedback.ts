import { createSkillLibrary, type SkillLibrary, type SkillLibraryOptions } from "../../library/skill-library.js";
import type { User } from "../../tools/skill-spec.js";
import type { Case } from "../cases/case.js";
import { fitCases } from "../cases/fit-cases.js";
import { draw } from "../draw.js";
import { type Comparison, compareRuns } from "../evaluate/compare-runs.js";
import type { EvalReport, OnProgress } from "../evaluate/eval-report.js";
import { evaluate } from "../evaluate/evaluate.js";
import { InputError } from "../input-error.js";
import { mean } from "../rate.js";
import { lineageOf } from "../stand-in.js";
import type { ConfirmedRequest } from "./confirmed-requests.js";
import { type Proposal, proposeBoundaries } from "./propose-boundaries.js";
import { rememberVectors } from "./remember-vectors.js";
import { meritOf, type Settings, searchSettings } from "./search-settings.js";
import { type TrainingPair, trainingPairs } from "./training-pairs.js";
import type { Tuning } from "./tuning.js";

const HELD_BACK_SHARE = 0.2;
const MOST_HELD_BACK = 1000;
const FEWEST_TO_SPLIT = 10;

export interface LearnOptions {
  /** The library's options as they stand, with any earlier tuning. Several libraries are built from them. */
  library: SkillLibraryOptions;
  feedback: readonly ConfirmedRequest[];
  /** Held back as well as a fifth of the feedback, and never learned. */
  cases?: readonly Case[];
  user?: User;
  onProgress?: OnProgress;
}

export interface LearnReport {
  format: 1;
  type: "learn";
  /** Whether the held-back cases improved. */
  kept: boolean;
  reason: string;
  /** Distinct requests; those left out because `cases` holds them too; and those that name a skill that is gone. */
  feedback: { used: number; alsoCases: number; outdated: number };
  /** Absent if there was too little new feedback to hold any back. */
  heldBack?: Comparison;
  /** Present only if kept. */
  tuning?: Tuning;
  proposals: Proposal[];
  pairs: TrainingPair[];
}

const plain = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
const requestOf = ({ input, history = [] }: Case) =>
  [...history.map(({ content }) => content), input].map(plain).join("\n");

/** Turns feedback into examples, weights and thresholds, and returns them only if cases that it did not see improve. */
export async function learnFromFeedback(options: LearnOptions): Promise<LearnReport> {
  const { cases = [], user, onProgress } = options;
  const { embeddings, weights, thresholds } = options.library;
  const base = { ...options.library, embeddings: embeddings && rememberVectors(embeddings) };
  const library = await createSkillLibrary(base);

  async function measure(measured: SkillLibrary, on: readonly Case[], progress?: OnProgress): Promise<EvalReport> {
    const report = await evaluate({ library: measured, cases: on, user, onProgress: progress });
    if (report.results.some(({ degraded }) => degraded))
      throw new Error("The embedder failed, so nothing was learned.");
    return report;
  }
  async function taught(requests: readonly ConfirmedRequest[], settings: Settings = {}): Promise<SkillLibrary> {
    const pupil = await createSkillLibrary({ ...base, ...settings });
    await pupil.learn(requests.map((request) => ({ ...request, wrong: wrongPicks(library, request) })));
    return pupil;
  }

  const { requests, feedback } = usable(library, options);
  const { results } = await measure(library, requests, onProgress);
  const found = {
    feedback,
    proposals: proposeBoundaries(library, requests, results),
    pairs: trainingPairs(library, results),
  };
  const known = new Set(base.learned?.lessons.map(({ input }) => plain(input)));
  const [heldBack, training] = holdBack(requests, known, "held back");
  if (heldBack.length + cases.length === 0) {
    const reason = `Fewer than ${FEWEST_TO_SPLIT} requests are new, too few to hold some back. Gather more, or give cases.`;
    return { format: 1, type: "learn", kept: false, reason, ...found };
  }

  // Settings are chosen on a part of their own, or the held-back cases would judge what was fitted to them.
  const [tuningPart, rest] = holdBack(training, known, "tuning");
  const settings = await searchSettings(
    { weights, thresholds },
    async (tried) => (await measure(await taught(rest, tried), tuningPart)).results,
    (done, total) => onProgress?.("Trying weights and thresholds", done, total),
  );
  const judges = [...heldBack, ...cases];
  const before = await measure(library, judges, onProgress);
  const after = await measure(await taught(training, settings), judges, onProgress);
  const objection = objectionTo(before, after);
  return {
    format: 1,
    type: "learn",
    kept: !objection,
    reason: objection ?? "The held-back cases improved.",
    heldBack: compareRuns(before, after, { allowBroken: judges.length }),
    tuning: objection ? undefined : { learned: (await taught(requests)).learned(), ...settings },
    ...found,
  };
}

/** The latest label of each request, without those that would leak the cases or that speak of removed skills. */
function usable(library: SkillLibrary, { feedback, cases = [], user }: LearnOptions) {
  // A trace may outlive a skill. In a file of labels, an unknown name is a slip, and `fitCases` reports it.
  const current = feedback.filter(({ called, expected }) => !called || expected.every((name) => library.get(name)));
  const distinct = new Map(fitCases(library, current, user).map((request) => [requestOf(request), request]));
  const alsoCases = fitCases(library, cases).filter((testCase) => distinct.delete(requestOf(testCase))).length;
  if (distinct.size === 0) {
    const cause = alsoCases > 0 ? "All of it is among the held-back cases." : "Record some with library.feedback().";
    throw new InputError(`There is no confirmed feedback to learn from. ${cause}`);
  }
  const counts = { used: distinct.size, alsoCases, outdated: feedback.length - current.length };
  return { requests: [...distinct.values()] as ConfirmedRequest[], feedback: counts };
}

/** What was learned in an earlier run cannot be held back, because the library has seen it. */
function holdBack(requests: readonly ConfirmedRequest[], known: ReadonlySet<string>, seed: string) {
  const lots = requests
    .filter(({ input }) => !known.has(plain(input)))
    .map((request) => ({ request, lot: draw([seed, requestOf(request)]) }))
    .sort((a, b) => a.lot - b.lot);
  const size = lots.length < FEWEST_TO_SPLIT ? 0 : Math.min(MOST_HELD_BACK, Math.ceil(lots.length * HELD_BACK_SHARE));
  const held = new Set(lots.slice(0, size).map(({ request }) => request));
  return [[...held], requests.filter((request) => !held.has(request))] as const;
}

/** A call beside the right one may have been a step towards it, so only calls made in its place count as wrong. */
function wrongPicks(library: SkillLibrary, { called = [], expected }: ConfirmedRequest): string[] {
  const wasServed = called.some((name) => lineageOf(library, name).some((own) => expected.includes(own)));
  return wasServed ? [] : called.filter((name) => library.get(name));
}

function objectionTo(before: EvalReport, after: EvalReport): string | undefined {
  const merit = ({ results }: EvalReport) => mean(results.map(meritOf)) ?? 0;
  if ((after.top1 ?? 0) < (before.top1 ?? 0)) return "Top-1 fell on the held-back cases.";
  if ((after.recallAt5 ?? 0) < (before.recallAt5 ?? 0) - 1e-9) return "Recall@5 fell on the held-back cases.";
  return merit(after) > merit(before) + 1e-9 ? undefined : "The held-back cases did not improve.";
}
