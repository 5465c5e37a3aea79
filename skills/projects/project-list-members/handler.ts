import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) =>
    all(
      "SELECT DISTINCT u.id, u.name, u.title FROM tasks t JOIN people u ON u.id = t.assignee WHERE t.project = ?",
      args.project,
    ),
  summarize: lines,
} satisfies SkillHandler<{ project: string }, Row[]>;
