import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => update("projects", args.project, { deadline: args.day }),
  summarize: line,
} satisfies SkillHandler<{ project: string; day: string }, Row>;
