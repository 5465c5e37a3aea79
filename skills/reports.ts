import { type Caller, defineGateway, defineSkill } from "skillgraph";
import type { Row } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { project, takes } from "./workspace/params.js";
import { projectProgress, tasksWhere } from "./workspace/queries.js";
import { lines } from "./workspace/show.js";

const common = {
  domain: "reports",
  effect: "read",
  ...takes({ project: project.optional() }),
  summarize: asText,
} as const;

function asText(sections: Record<string, Row[]>): string {
  return Object.entries(sections)
    .map(([heading, rows]) => `## ${heading}\n${lines(rows)}`)
    .join("\n");
}

function tasksOf(project: string | undefined, condition: string, ...values: string[]): Row[] {
  return tasksWhere(`t.project = coalesce(?, t.project) AND ${condition}`, [project ?? null, ...values]);
}

/** Reports on the last `days` days, today included, and looks as far ahead. */
function periodReport(days: number) {
  return ({ project }: { project?: string }, caller: Caller) => ({
    Progress: projectProgress(project),
    Finished: tasksOf(project, "t.finished > ?", today(caller).minus({ days }).toISODate()),
    Blocked: tasksOf(project, "t.status = 'blocked'"),
    Due: tasksOf(project, "t.status != 'done' AND t.due <= ?", today(caller).plus({ days }).toISODate()),
  });
}

export const reportGateway = defineGateway({
  name: "report",
  domain: "reports",
  description: "Writes project reports.",
  whenToUse: "The user wants a daily, weekly or monthly report, or a retrospective.",
  examples: ["write a report", "写一份报告"],
  skills: [
    defineSkill({
      ...common,
      name: "report-write-daily",
      description: "Writes the daily report.",
      whenToUse: "For today or a standup.",
      examples: ["today's standup summary", "生成今天的日报"],
      run: periodReport(1),
    }),
    defineSkill({
      ...common,
      name: "report-write-weekly",
      description: "Writes the weekly report.",
      whenToUse: "For the last seven days.",
      examples: ["sum up this week", "生成本周的周报"],
      run: periodReport(7),
    }),
    defineSkill({
      ...common,
      name: "report-write-monthly",
      description: "Writes the monthly report.",
      whenToUse: "For the last thirty days.",
      examples: ["sum up this month", "生成本月的月报"],
      run: periodReport(30),
    }),
    defineSkill({
      ...common,
      name: "report-write-retrospective",
      description: "Writes a retrospective.",
      whenToUse: "To look back at what went well and what did not.",
      examples: ["retro with lessons learned", "做一次复盘回顾"],
      run: ({ project }, caller) => ({
        "On time": tasksOf(project, "t.finished <= t.due"),
        Late: tasksOf(project, "coalesce(t.finished, ?) > t.due", today(caller).toISODate()),
        Blocked: tasksOf(project, "t.status = 'blocked'"),
      }),
    }),
  ],
});
