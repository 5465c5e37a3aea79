import type { JsonObject } from "../../tools/json.js";
import type { Case } from "../cases/case.js";
import type { Rate } from "../rate.js";

export const EVAL_FORMAT = 1;

/** How retrieval did on one case. */
export interface CaseResult extends Pick<Case, "input" | "history" | "expected"> {
  key: string;
  tags: string[];
  /** What had to be ranked: `expected`, with each gateway standing for its children. */
  targets: string[];
  /** The best five. */
  ranking: string[];
  offered: string[];
  /** Null when no skill is expected, as is `recallAt5`. */
  top1: boolean | null;
  recallAt5: number | null;
  /** When one gateway child is expected: the child that the gateway's rule or retrieval puts first. */
  child?: string;
  /** An estimate for the definitions of the offered skills. */
  tokens: number;
  /** The embedder failed, and keywords alone ranked the skills. */
  degraded?: boolean;
}

/** What a model did with one case. */
export interface Choice {
  key: string;
  /** `partial`: only expected skills were called, but not all of them. `failed`: the model gave no reply. */
  verdict: "right" | "partial" | "wrong-call" | "no-call" | "failed";
  calls: { skill: string; args: JsonObject }[];
  /** The expected arguments that it got wrong. Absent if the case has none for the skills that it called. */
  wrongArgs?: string[];
  tokens: { input: number; output: number };
  error?: string;
}

export interface ModelReport {
  name: string;
  choiceAccuracy: Rate;
  argumentAccuracy: Rate;
  wrongCallRate: Rate;
  noCallRate: Rate;
  /** Cases with no reply. They are in none of the rates. */
  failed: number;
  /** Means for a case, as the provider counted them. */
  tokens: { input: number | null; output: number | null };
  choices: Choice[];
}

export interface GroupScore {
  name: string;
  cases: number;
  top1: Rate;
  recallAt5: Rate;
}

export interface Confusion {
  expected: string;
  got: string;
  count: number;
  /** Of the cases that expect `expected`. */
  share: number;
  example: string;
}

export interface SweepPoint {
  skills: number;
  top1: Rate;
  recallAt5: Rate;
  /** By model name. */
  choiceAccuracy: Record<string, Rate>;
}

export interface EvalReport {
  format: typeof EVAL_FORMAT;
  type: "eval";
  skills: number;
  cases: number;
  /** Fractions of the cases that expect a skill. Null if there are none. */
  top1: number | null;
  recallAt5: number | null;
  rates: {
    top1: Rate;
    recallAt5: Rate;
    /** Expected skills that were offered. */
    offeredRecall: Rate;
    /** The right child first, of the cases that expect one gateway child. */
    childTop1: Rate;
  };
  /** How often nothing was offered. */
  abstention: { whenNoneFits: Rate; whenOneFits: Rate };
  meanOffered: number;
  /** Estimates for tool definitions: the mean offer, and the whole library. */
  tokens: { offered: number; all: number };
  byDomain: GroupScore[];
  bySkill: GroupScore[];
  byTag: GroupScore[];
  confusions: Confusion[];
  models: ModelReport[];
  sweep?: SweepPoint[];
  results: CaseResult[];
}

/** Called as long work goes on. */
export type OnProgress = (task: string, done: number, total: number) => void;
