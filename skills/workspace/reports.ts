import type { Caller } from "skillgraph";
import type { Row } from "./database.js";
import { today } from "./dates.js";
import { projectProgress, tasksWhere } from "./queries.js";
import { lines } from "./show.js";

/** Rows under each heading. */
export type Report = Record<string, Row[]>;

export function asText(sections: Report): string {
  return Object.entries(sections)
    .map(([heading, rows]) => `## ${heading}\n${lines(rows)}`)
    .join("\n");
}

export function tasksOf(project: string | undefined, condition: string, ...values: string[]): Row[] {
  return tasksWhere(`t.project = coalesce(?, t.project) AND ${condition}`, [project ?? null, ...values]);
}

/** Reports on the last `days` days, today included, and looks as far ahead. */
export function periodReport(days: number) {
  return ({ project }: { project?: string }, caller: Caller) => ({
    Progress: projectProgress(project),
    Finished: tasksOf(project, "t.finished > ?", today(caller).minus({ days }).toISODate()),
    Blocked: tasksOf(project, "t.status = 'blocked'"),
    Due: tasksOf(project, "t.status != 'done' AND t.due <= ?", today(caller).plus({ days }).toISODate()),
  });
}
