import type { Json, JsonObject } from "../json.js";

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
  prompt: string;
  choices?: Choice[];
  /** The arguments that a yes would run. Only on `confirm` questions. */
  args?: JsonObject;
}

/** The value that the graph interrupts with. */
export interface Ask {
  questions: Question[];
}

/** What to resume with: the user's own words, answers by question id, or a cancel. */
export type Reply = string | { answers: Record<string, unknown> } | { cancel: true };

/** What a call remembers of its exchange with the user. */
export interface CheckProgress {
  questions?: Question[];
  /** Ids of the `confirm` questions that the user said yes to. */
  confirmed?: string[];
  /** Replies in a row that answered none of its questions. */
  badReplies?: number;
  /** The names of the things that resolved values stand for. */
  labels?: (Choice & { param: string })[];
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
