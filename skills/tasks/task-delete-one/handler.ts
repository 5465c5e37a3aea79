import type { SkillHandler } from "skillgraph";
import { type Row, remove } from "../../workspace/database.js";

export default {
  run: (args) => remove("tasks", args.task),
  summarize: ({ id, title }) => `Deleted ${id} ${title}`,
} satisfies SkillHandler<{ task: string }, Row>;
