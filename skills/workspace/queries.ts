import type { BindValues } from "node-sqlite3-wasm";
import { SkillError } from "skillgraph";
import { all, get, type Row } from "./database.js";

export const PROJECT_OVERVIEW =
  "SELECT p.id, p.name, p.alias, u.name AS owner, p.status, p.deadline FROM projects p LEFT JOIN people u ON u.id = p.owner";

export const RELEASE_OVERVIEW =
  "SELECT r.id, p.name AS project, version, r.status, published FROM releases r JOIN projects p ON p.id = r.project";

export function expectReleaseStatus(id: string, expected: string): void {
  const { status } = get("releases", id);
  if (status !== expected) throw new SkillError(`${id} is ${status}, not ${expected}.`, { type: "conflict" });
}

export function tasksWhere(condition: string, values: BindValues): Row[] {
  return all(
    `SELECT t.id, t.title, t.status, t.priority, u.name AS assignee, t.due
     FROM tasks t LEFT JOIN people u ON u.id = t.assignee WHERE ${condition} ORDER BY t.due`,
    values,
  );
}

export function projectProgress(project?: string): Row[] {
  return all(
    `SELECT p.id, p.name, count(t.id) AS tasks, count(t.finished) AS done, round(coalesce(avg(t.percent), 0)) AS percent, p.deadline
     FROM projects p LEFT JOIN tasks t ON t.project = p.id WHERE p.id = coalesce(?, p.id) GROUP BY p.id`,
    [project ?? null],
  );
}

export function workload(person?: string): Row[] {
  return all(
    `SELECT u.name, count(t.id) AS open FROM people u LEFT JOIN tasks t ON t.assignee = u.id AND t.status != 'done'
     WHERE u.id = coalesce(?, u.id) GROUP BY u.id ORDER BY open DESC`,
    [person ?? null],
  );
}
