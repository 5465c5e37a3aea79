import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { RELEASE_OVERVIEW } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: ({ project = null }) =>
    all(`${RELEASE_OVERVIEW} WHERE r.status != 'pending' AND (?1 IS NULL OR p.id = ?1) ORDER BY published DESC`, [
      project,
    ]),
  summarize: lines,
} satisfies SkillHandler<{ project?: string }, Row[]>;
