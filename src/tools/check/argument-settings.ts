import type { Caller } from "../skill-spec.js";
import type { Choice } from "./question.js";

export interface ParamSettings {
  /** What to ask when the value is missing: one text, or one for each language. */
  question?: string | { en?: string; zh?: string };
  /** Other words for an enum's values, such as `{ urgent: ["asap", "紧急"] }`. */
  synonyms?: Record<string, readonly string[]>;
  /** Finds what a name refers to. One match goes on, several become a choice, and none becomes a question. */
  resolve?(text: string, caller: Caller): readonly Choice[] | Promise<readonly Choice[]>;
}

/** How a skill's arguments are checked. */
export interface ArgumentSettings {
  params?: Record<string, ParamSettings>;
}
