import type { SkillHandler } from "skillgraph";
import { get, type Row } from "../../workspace/database.js";

export default {
  run: (args) => get("tasks", args.task),
  summarize: ({ id, title, percent, status }) => `${id} ${title}: ${percent}% (${status})`,
} satisfies SkillHandler<{ task: string }, Row>;
