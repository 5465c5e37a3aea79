import { z } from "zod";
import type { Conversation } from "../../tools/conversation.js";
import { fingerprint, type JsonObject } from "../../tools/json.js";
import type { User } from "../../tools/skill-spec.js";

/** A request and the skills that should serve it. */
export interface Case {
  input: string;
  history?: { role: string; content: string }[];
  /** Every skill that the request needs. `[]` means that none fits. */
  expected: string[];
  /** Expected arguments: one object for each of `expected`. A `null` value means that it must be left out. */
  args?: JsonObject | JsonObject[];
  tags?: string[];
  /** The whole catalog for this case, in place of the library's. */
  offered?: string[];
  /** The ISO 8601 instant that "tomorrow" is counted from. */
  now?: string;
  user?: User;
  /** Where it was read, as `file:line`, for messages. */
  at?: string;
}

const names = (key: string) =>
  z.preprocess(
    (value) => (typeof value === "string" ? [value].filter((name) => name.trim()) : value),
    z.array(z.string().trim(), `Give "${key}" as a list of names, or [] for none`),
  );
const args = z.record(z.string(), z.json());
const role = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["user", "human", "assistant", "ai", "system", "tool"]));

/** Other keys are allowed, and dropped. */
export const caseSchema = z
  .object({
    input: z.string('Give "input", the request as text').trim().min(1, "The request is empty"),
    history: z.array(z.object({ role, content: z.string() })).optional(),
    expected: names("expected"),
    args: z.union([args, z.array(args)], "Give a JSON object, or a list with one for each expected skill").optional(),
    tags: names("tags").optional(),
    offered: names("offered").optional(),
    now: z
      .union(
        [z.iso.datetime({ offset: true, local: true }), z.iso.date()],
        "Write it as 2031-03-05 or 2031-03-05T09:00:00Z",
      )
      .optional(),
    user: z.object({ id: z.string(), roles: z.array(z.string()).optional() }).optional(),
  })
  .refine(({ args, expected }) => expectedArgsOf({ args }).length <= Math.max(1, expected.length), {
    path: ["args"],
    error: "There are more sets of arguments than expected skills",
  });

export function expectedArgsOf({ args }: Pick<Case, "args">): JsonObject[] {
  return args ? [args].flat() : [];
}

export function conversationOf({ input, history = [] }: Case): Conversation {
  return [...history, { role: "user", content: input }];
}

/** The same in every run, wherever the case stands in its file. A change of label makes it another case. */
export function keyOf({ input, history = [], expected, offered }: Case): string {
  return fingerprint([input, history, expected.toSorted(), offered]).slice(0, 16);
}
