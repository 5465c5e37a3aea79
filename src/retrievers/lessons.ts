import { z } from "zod/v4";
import { type Conversation, toMessages } from "../tools/conversation.js";
import { readRequest, tidy } from "./read-request.js";

const FORMAT = 1;
const LONGEST_TEXT = 500;
const CONTEXT_MESSAGES = 2;
const KEPT_PER_SKILL = 50;
const KEPT_UNSERVED = 500;
const KEPT_IN_ALL = 20_000;

/** What is known about one past request. */
export interface LearnInput {
  input: string;
  /** The messages before it. */
  history?: Exclude<Conversation, string>;
  /** The skills that serve it. `[]` means that no skill fits. Leave it out if only `wrong` is known. */
  expected?: readonly string[];
  /** Skills that were picked for it and should not have been. */
  wrong?: readonly string[];
}

const names = z.array(z.string());
const lessonSchema = z.object({
  input: z.string().trim().min(1),
  /** The messages before it, latest first. */
  context: names.optional(),
  expected: names.optional(),
  wrong: names.optional(),
});
const learnedSchema = z.object({
  format: z.literal(FORMAT),
  lessons: z.array(lessonSchema),
  written: z.array(z.object({ skill: z.string(), writtenBy: z.literal("model"), examples: names })),
});

export type Lesson = z.infer<typeof lessonSchema>;
/** All that a library has learned, as plain JSON. It holds users' words. */
export type Learned = z.infer<typeof learnedSchema>;
export type WrittenExamples = Learned["written"][number];

export function readLearned(given: unknown): Learned {
  const read = learnedSchema.safeParse(given);
  if (read.success) return { ...read.data, lessons: read.data.lessons.map(shortened) };
  throw new TypeError(
    `learned is not what library.learned() saves in format ${FORMAT}.\n${z.prettifyError(read.error)}`,
  );
}

export function toLesson(given: LearnInput, at: number): Lesson {
  const read = lessonSchema.safeParse(given);
  if (!read.success) throw new TypeError(`Entry ${at + 1} cannot be learned.\n${z.prettifyError(read.error)}`);
  const { input, expected, wrong } = read.data;
  if (!expected && !wrong?.length)
    throw new TypeError(`Entry ${at + 1} teaches nothing. Give it expected ([] if no skill fits) or wrong.`);
  const { earlier } = readRequest(toMessages([...(given.history ?? []), { role: "user", content: input }]));
  return shortened({ input, context: earlier.map(({ text }) => text), expected, wrong });
}

function shortened({ input, context = [], expected, wrong = [] }: Lesson): Lesson {
  const mistaken = wrong.filter((name) => !expected?.includes(name));
  return {
    input: tidy(input, LONGEST_TEXT),
    ...(context.length > 0 && { context: context.slice(0, CONTEXT_MESSAGES).map((text) => tidy(text, LONGEST_TEXT)) }),
    ...(expected && { expected: [...new Set(expected)] }),
    ...(mistaken.length > 0 && { wrong: [...new Set(mistaken)] }),
  };
}

/** The lessons that a library keeps: the newest for each skill, so that a busy skill cannot crowd out a rare one. */
export class Lessons {
  readonly #all = new Map<string, Lesson>();
  readonly #shelves = new Map<string, Lesson[]>();
  readonly written = new Map<string, WrittenExamples>();

  confirming(skill: string): readonly Lesson[] {
    return this.#shelves.get(`+${skill}`) ?? [];
  }

  against(skill: string): readonly Lesson[] {
    return this.#shelves.get(`-${skill}`) ?? [];
  }

  /** Requests that no skill fits. */
  unserved(): readonly Lesson[] {
    return this.#shelves.get("none") ?? [];
  }

  all(): Lesson[] {
    return [...this.#all.values()];
  }

  /** Adds a lesson, in place of an earlier one about the same request. Returns those that it pushed out. */
  add(lesson: Lesson): Lesson[] {
    const earlier = this.#all.get(keyOf(lesson));
    const dropped = earlier ? [this.#drop(earlier)] : [];
    if (earlier) carryOver(earlier, lesson);
    this.#all.set(keyOf(lesson), lesson);
    for (const label of shelvesOf(lesson)) {
      const shelf = [...(this.#shelves.get(label) ?? []), lesson];
      this.#shelves.set(label, shelf);
      if (shelf.length > (label === "none" ? KEPT_UNSERVED : KEPT_PER_SKILL))
        dropped.push(this.#drop(shelf[0] as Lesson));
    }
    if (this.#all.size > KEPT_IN_ALL) {
      const fullest = [...this.#shelves.values()].reduce((a, b) => (b.length > a.length ? b : a));
      dropped.push(this.#drop(fullest[0] as Lesson));
    }
    return dropped;
  }

  toJSON(): Learned {
    return structuredClone({ format: FORMAT, lessons: this.all(), written: [...this.written.values()] });
  }

  #drop(lesson: Lesson): Lesson {
    this.#all.delete(keyOf(lesson));
    for (const label of shelvesOf(lesson)) {
      const rest = this.#shelves.get(label)?.filter((other) => other !== lesson) ?? [];
      if (rest.length > 0) this.#shelves.set(label, rest);
      else this.#shelves.delete(label);
    }
    return lesson;
  }
}

/** What was known about a request stands, except where the newer lesson says otherwise. */
function carryOver(earlier: Lesson, lesson: Lesson): void {
  const expected = lesson.expected ?? earlier.expected?.filter((name) => !lesson.wrong?.includes(name));
  const wrong = new Set(
    [...(earlier.wrong ?? []), ...(lesson.wrong ?? [])].filter((name) => !expected?.includes(name)),
  );
  if (expected?.length || earlier.expected?.length === 0) lesson.expected = expected;
  if (wrong.size > 0) lesson.wrong = [...wrong];
}

function keyOf({ input, context = [] }: Lesson): string {
  return JSON.stringify([input, ...context]).toLowerCase();
}

function shelvesOf({ expected, wrong = [] }: Lesson): string[] {
  const served = expected?.length === 0 ? ["none"] : (expected ?? []).map((name) => `+${name}`);
  return [...served, ...wrong.map((name) => `-${name}`)];
}
