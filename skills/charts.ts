import { defineSkill } from "skillgraph";
import { describeChart, drawBarChart } from "./workspace/bar-chart.js";
import { all } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { project, takes } from "./workspace/params.js";
import { workload } from "./workspace/queries.js";

// A chart's file is a view that is drawn again at will, so drawing one counts as a read.
const common = { domain: "charts", effect: "read", summarize: describeChart } as const;

export const chartSkills = [
  defineSkill({
    ...common,
    name: "chart-draw-status",
    description: "Draws a chart of tasks by status.",
    whenToUse: "The user wants a picture of how work is spread over statuses.",
    examples: ["plot the task breakdown", "画一张任务状态分布图"],
    ...takes({ project: project.optional() }),
    run: ({ project = null }) =>
      drawBarChart(
        `status-${project ?? "all"}`,
        all("SELECT status, count(*) AS tasks FROM tasks WHERE project = coalesce(?, project) GROUP BY status", [
          project,
        ]),
        "status",
        "tasks",
      ),
  }),
  defineSkill({
    ...common,
    name: "chart-draw-workload",
    description: "Draws a chart of open tasks by person.",
    whenToUse: "The user wants a graph of the workload.",
    examples: ["visualise the load per person", "画一张工作量柱状图"],
    run: () => drawBarChart("workload", workload(), "name", "open"),
  }),
  defineSkill({
    ...common,
    name: "chart-draw-burndown",
    description: "Draws a project's burndown chart for the last four weeks.",
    whenToUse: "The user wants a graph of remaining work over time.",
    examples: ["burndown for Apollo", "画阿波罗的燃尽图"],
    ...takes({ project }),
    run: (args, caller) => {
      const days = [4, 3, 2, 1, 0].map((weeks) => today(caller).minus({ weeks }).toISODate());
      const remaining = days.flatMap((day) =>
        all(
          "SELECT ?1 AS day, count(*) AS open FROM tasks WHERE project = ?2 AND (finished IS NULL OR finished > ?1)",
          [day, args.project],
        ),
      );
      return drawBarChart(`burndown-${args.project}`, remaining, "day", "open");
    },
  }),
];
