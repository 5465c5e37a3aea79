export type { ParamSettings } from "./argument-settings.js";
export type { Ask, Choice, Question, Reply, Verdict } from "./question.js";
