import type { SkillHandler } from "skillgraph";
import { type Chart, describeChart, drawBarChart } from "../../workspace/bar-chart.js";
import { all } from "../../workspace/database.js";

export default {
  run: ({ project = null }) =>
    drawBarChart(
      `status-${project ?? "all"}`,
      all("SELECT status, count(*) AS tasks FROM tasks WHERE project = coalesce(?, project) GROUP BY status", [
        project,
      ]),
      "status",
      "tasks",
    ),
  summarize: describeChart,
} satisfies SkillHandler<{ project?: string }, Chart>;
