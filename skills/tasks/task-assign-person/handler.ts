import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => update("tasks", args.task, { assignee: args.person }),
  summarize: line,
} satisfies SkillHandler<{ task: string; person: string }, Row>;
