import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => update("projects", args.project, { status: "archived" }),
  summarize: line,
} satisfies SkillHandler<{ project: string }, Row>;
