import type { Json, JsonObject } from "../json.js";
import type { JsonSchema } from "../schema/json-schema.js";

export interface Choice {
  value: Json;
  label?: string;
}

export interface Question {
  /** The key for this question in `{ answers }`. */
  id: string;
  /** `value` wants an argument, `skill` wants one of `choices`, and `confirm` wants yes or no. */
  kind: "value" | "skill" | "confirm";
  skill: string;
  /** Dotted, for a nested argument. Only on `value` questions. */
  param?: string;
  /** The steps of `param`, where a key itself holds a dot. */
  path?: string[];
  prompt: string;
  choices?: Choice[];
  /** The model's value, which nothing in the conversation bears out. A yes accepts it. */
  guess?: Json;
  /** The call can run without this value. A no, "skip" or `null` leaves it out. */
  optional?: true;
  /** The answer should not be shown as it is typed. */
  secret?: true;
  /** The type, format and bounds of the value, for drawing a field. */
  schema?: JsonSchema;
  /** The words that `choices` are the matches of. */
  said?: string;
  /** The arguments that a yes would run. Only on `confirm` questions. */
  args?: JsonObject;
}

/** The value that the graph interrupts with. */
export interface Ask {
  questions: Question[];
  /** The `confirm` questions again, as Agent Chat UI draws them. */
  action_requests?: { name: string; args: JsonObject; description: string }[];
  review_configs?: { action_name: string; allowed_decisions: Decision["type"][] }[];
}

export interface Decision {
  type: "approve" | "reject";
  message?: string;
}

/** What to resume with: the user's own words, answers by question id, a decision for each confirmation, or a cancel. */
export type Reply = string | { answers: Record<string, unknown> } | { decisions: Decision[] } | { cancel: true };

/** A match that a parameter's `resolve` found for some words. */
export interface Resolved extends Choice {
  param: string;
  said: string;
}

/** What has been settled about a call's values, which the messages do not show. */
export interface CheckMemory {
  /** The user's answers, by parameter. */
  answers?: Record<string, Json>;
  resolved?: Resolved[];
}

/** What a call remembers of its exchange with the user. */
export interface CheckProgress extends CheckMemory {
  questions?: Question[];
  /** Ids of the `confirm` questions that the user said yes to. */
  confirmed?: string[];
  /** Replies that could not be used. */
  badReplies?: number;
}

export type Verdict =
  | { verdict: "run"; args: JsonObject }
  | { verdict: "ask"; questions: Question[] }
  | { verdict: "reject"; reason: string };

/** The questions as one message, for a person to read. */
export function questionsAsText(questions: readonly Question[]): string {
  return questions
    .flatMap(({ prompt, choices = [] }) => [
      prompt,
      ...choices.map(({ value, label }, at) => `  ${at + 1}. ${label ?? value}`),
    ])
    .join("\n");
}
