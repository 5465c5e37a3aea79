import type { SkillHandler } from "skillgraph";
import { type Chart, describeChart, drawBarChart } from "../../workspace/bar-chart.js";
import { all } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";

export default {
  run: (args, caller) => {
    const days = [4, 3, 2, 1, 0].map((weeks) => today(caller).minus({ weeks }).toISODate());
    const remaining = days.flatMap((day) =>
      all("SELECT ?1 AS day, count(*) AS open FROM tasks WHERE project = ?2 AND (finished IS NULL OR finished > ?1)", [
        day,
        args.project,
      ]),
    );
    return drawBarChart(`burndown-${args.project}`, remaining, "day", "open");
  },
  summarize: describeChart,
} satisfies SkillHandler<{ project: string }, Chart>;
