import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { RELEASE_OVERVIEW } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: () => all(`${RELEASE_OVERVIEW} WHERE r.status = 'pending'`),
  summarize: lines,
} satisfies SkillHandler<object, Row[]>;
