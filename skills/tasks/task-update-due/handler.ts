import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => update("tasks", args.task, { due: args.day }),
  summarize: line,
} satisfies SkillHandler<{ task: string; day: string }, Row>;
