import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { PROJECT_OVERVIEW } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: () => all(PROJECT_OVERVIEW),
  summarize: lines,
} satisfies SkillHandler<object, Row[]>;
