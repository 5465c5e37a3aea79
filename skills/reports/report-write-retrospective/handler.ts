import type { SkillHandler } from "skillgraph";
import { today } from "../../workspace/dates.js";
import { asText, type Report, tasksOf } from "../../workspace/reports.js";

export default {
  run: ({ project }, caller) => ({
    "On time": tasksOf(project, "t.finished <= t.due"),
    Late: tasksOf(project, "coalesce(t.finished, ?) > t.due", today(caller).toISODate()),
    Blocked: tasksOf(project, "t.status = 'blocked'"),
  }),
  summarize: asText,
} satisfies SkillHandler<{ project?: string }, Report>;
