import type { SkillHandler } from "skillgraph";
import type { Row } from "../../workspace/database.js";
import { tasksWhere } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: ({ query }) => tasksWhere("instr(lower(t.title), lower(?))", [query]),
  summarize: lines,
} satisfies SkillHandler<{ query: string }, Row[]>;
