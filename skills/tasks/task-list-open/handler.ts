import type { SkillHandler } from "skillgraph";
import type { Row } from "../../workspace/database.js";
import { tasksWhere } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: ({ project = null, person = null, status = null }) =>
    tasksWhere(
      "(?1 IS NULL OR t.project = ?1) AND (?2 IS NULL OR t.assignee = ?2) AND (t.status = ?3 OR (?3 IS NULL AND t.status != 'done'))",
      [project, person, status],
    ),
  summarize: lines,
} satisfies SkillHandler<{ project?: string; person?: string; status?: string }, Row[]>;
