import type { SkillHandler } from "skillgraph";
import { type Chart, describeChart, drawBarChart } from "../../workspace/bar-chart.js";
import { workload } from "../../workspace/queries.js";

export default {
  run: () => drawBarChart("workload", workload(), "name", "open"),
  summarize: describeChart,
} satisfies SkillHandler<object, Chart>;
