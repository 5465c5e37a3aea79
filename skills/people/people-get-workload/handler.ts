import type { SkillHandler } from "skillgraph";
import type { Row } from "../../workspace/database.js";
import { workload } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => workload(args.person),
  summarize: lines,
} satisfies SkillHandler<{ person?: string }, Row[]>;
