import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { PROJECT_OVERVIEW } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => all(`${PROJECT_OVERVIEW} WHERE p.id = ?`, args.project),
  summarize: lines,
} satisfies SkillHandler<{ project: string }, Row[]>;
