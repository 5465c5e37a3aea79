import type { Caller } from "../skill-spec.js";
import type { Choice } from "./question.js";

/**
 * Where a value may come from. `"conversation"` is the user's words, a successful result, the system prompt, the
 * schema's default or an accepted proposal. `"user"` leaves out results and the system prompt. `"model"` is not traced.
 */
export type Source = "conversation" | "user" | "model";

export interface ParamSettings {
  /** Default: `"conversation"` for a critical parameter, and `"model"` for the rest. */
  source?: Source;
  /** Other words for a value, such as `{ urgent: ["asap", "紧急"] }`. */
  synonyms?: Record<string, readonly string[]>;
  /** Finds what a name refers to. One match goes on, several become a choice, and none becomes a question. */
  resolve?(text: string, caller: Caller): readonly Choice[] | Promise<readonly Choice[]>;
  /** What to ask when the value is missing: one text, or one for each language. */
  question?: string | { en?: string; zh?: string };
  /** Keeps the value out of questions, events and traces. */
  secret?: boolean;
  /**
   * The host fills the value, and the model never sees the parameter. Give a function of the caller, the name of one
   * of the caller's fields, or `true` to use the schema's default.
   */
  hidden?: true | CallerField | ((caller: Caller) => unknown);
}

export type CallerField = "user.id" | "user.roles" | "timeZone" | "locale";

/** How a skill's arguments are checked. */
export interface ArgumentSettings {
  /** By parameter name. A nested one is dotted, with no list index: `"guests.email"`. */
  params?: Record<string, ParamSettings>;
  /** Skills that must have succeeded earlier in the thread. */
  requires?: readonly string[];
}
