export type { CallerField, ParamSettings, Source } from "./argument-settings.js";
export type { CheckOptions, Paraphrase } from "./check-options.js";
export type { Phrases } from "./phrases.js";
export type { Ask, Choice, Decision, Question, Reply, Verdict } from "./question.js";
