import type { SkillHandler } from "skillgraph";
import { get, type Row } from "../../workspace/database.js";
import { tasksWhere } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => tasksWhere("t.id = ?", [get("tasks", args.task).id ?? null]),
  summarize: lines,
} satisfies SkillHandler<{ task: string }, Row[]>;
