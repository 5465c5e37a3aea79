import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { defineSkill } from "skillgraph";

export interface ToolRow {
  name: string;
  description: string;
  parameters: object;
  domain?: string;
}

export interface CaseRow {
  input: string;
  history?: { role: string; content: string }[];
  expected: string[];
  offered?: string[];
}

export function readRows<Row>(folder: string, set: string, file: string): Row[] {
  const path = join(folder, set, `${file}.jsonl`);
  return existsSync(path) ? readLines(path) : [];
}

export function readLines<Row>(path: string): Row[] {
  return readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));
}

/** The sets in a data folder: each is a folder with a tools.jsonl. */
export function setsIn(folder: string | undefined): string[] {
  const sets =
    folder && existsSync(folder)
      ? readdirSync(folder).filter((set) => existsSync(join(folder, set, "tools.jsonl")))
      : [];
  if (sets.length > 0) return sets;
  console.error(
    "Give the data folder as an argument. It holds a folder for each set, with tools.jsonl and cases.jsonl.",
  );
  process.exit(2);
}

/** Catalogs have no code, so each skill returns its arguments. */
export function toSkills(tools: ToolRow[]) {
  return tools.map(({ parameters, ...tool }) => defineSkill({ ...tool, schema: parameters, run: (args) => args }));
}

export function conversationOf({ history = [], input }: CaseRow) {
  return [...history, { role: "user", content: input }];
}
