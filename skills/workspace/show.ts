import type { Row } from "./database.js";

/** One record on one line. */
export function line(row: Row): string {
  return Object.entries(row)
    .flatMap(([column, value]) => (value === null ? [] : [column === "id" ? value : `${column}: ${value}`]))
    .join(" · ");
}

export function lines(rows: Row[]): string {
  return rows.map(line).join("\n") || "(none)";
}
