import type { Choice, ParamSettings } from "skillgraph";
import { z } from "zod";
import { all } from "./database.js";

/** Matches an id, a name or a Chinese name anywhere in the text; failing that, one word of a name. */
function findByName(table: "people" | "projects" | "rooms", text: string): Choice[] {
  const padded = (words: unknown) =>
    ` ${String(words)
      .toLowerCase()
      .replace(/\p{Script=Han}/gu, " $& ")
      .replace(/[^\p{L}\p{N}-]+/gu, " ")
      .trim()} `;
  const holds = (name: unknown) => Boolean(name) && padded(text).includes(padded(name));
  const rows = all(`SELECT id, name, alias FROM ${table}`);
  const whole = rows.filter((row) => Object.values(row).some(holds));
  const matches = whole.length > 0 ? whole : rows.filter(({ name }) => String(name).split(" ").some(holds));
  return matches.map(({ id, name }) => ({ value: String(id), label: String(name) }));
}

export const project = z.string().describe("The project's name or id");
export const person = z.string().describe("The person's name or id");
export const room = z.string().describe("The room's name or id");
export const task = z
  .string()
  .regex(/^T-\d+$/)
  .describe("The task's id");
export const release = z
  .string()
  .regex(/^R-\d+$/)
  .describe("The release's id");
export const document = z
  .string()
  .regex(/^D-\d+$/)
  .describe("The document's id");
export const day = z.iso.date().describe("The day");
export const time = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/);
export const status = z.enum(["todo", "doing", "blocked", "done"]).describe("The task's status");
export const priority = z.enum(["low", "normal", "high", "urgent"]).describe("The task's priority");

const SETTINGS = {
  project: { resolve: (text) => findByName("projects", text), question: { en: "Which project?", zh: "哪个项目？" } },
  person: { resolve: (text) => findByName("people", text), question: { en: "Who?", zh: "哪位同事？" } },
  room: { resolve: (text) => findByName("rooms", text), question: { en: "Which room?", zh: "哪间会议室？" } },
  task: { question: { en: "Which task? Give its id.", zh: "哪个任务？请提供编号。" } },
  release: { question: { en: "Which release? Give its id.", zh: "哪个版本？请提供编号。" } },
  document: { question: { en: "Which document? Give its id.", zh: "哪篇文档？请提供编号。" } },
  day: { question: { en: "On which day?", zh: "哪一天？" } },
  starts: { question: { en: "From what time?", zh: "几点开始？" } },
  title: { question: { en: "What is the title?", zh: "标题是什么？" } },
  name: { question: { en: "What is the name?", zh: "名称是什么？" } },
  text: { question: { en: "What should it say?", zh: "内容是什么？" } },
  query: { question: { en: "What should I search for?", zh: "要搜索什么？" } },
  status: {
    synonyms: {
      todo: ["to do", "待办"],
      doing: ["in progress", "started", "进行中"],
      blocked: ["stuck", "阻塞"],
      done: ["finished", "complete", "completed", "完成"],
    },
  },
  priority: { synonyms: { low: ["低"], normal: ["普通"], high: ["高"], urgent: ["asap", "紧急"] } },
} satisfies Record<string, ParamSettings>;

/** A skill's `schema` and `params`. A parameter of a given name means the same in every skill. */
export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  const params = Object.fromEntries(Object.entries(SETTINGS).filter(([name]) => name in shape));
  return { schema: z.object(shape), params };
}
