import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => update("tasks", args.task, { priority: args.priority }),
  summarize: line,
} satisfies SkillHandler<{ task: string; priority: string }, Row>;
