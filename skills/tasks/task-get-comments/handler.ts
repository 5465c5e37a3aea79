import type { SkillHandler } from "skillgraph";
import { all, get, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => all("SELECT day, author, text FROM comments WHERE task = ?", [get("tasks", args.task).id ?? null]),
  summarize: lines,
} satisfies SkillHandler<{ task: string }, Row[]>;
