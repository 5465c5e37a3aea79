export type { CallerField, ParamSettings, Source } from "./argument-settings.js";
export type { CheckOptions } from "./check-options.js";
export type { Phrases } from "./phrases.js";
export type { Ask, Choice, Question, Reply, Verdict } from "./question.js";
