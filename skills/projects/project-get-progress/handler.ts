import type { SkillHandler } from "skillgraph";
import type { Row } from "../../workspace/database.js";
import { projectProgress } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => projectProgress(args.project),
  summarize: lines,
} satisfies SkillHandler<{ project: string }, Row[]>;
