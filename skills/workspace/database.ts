import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import sqlite, { type BindValues, type Database } from "node-sqlite3-wasm";
import { SkillError } from "skillgraph";
import { seed } from "./seed.js";

export type Row = Record<string, string | number | null>;

const TABLES = `
CREATE TABLE people (id TEXT PRIMARY KEY, name TEXT NOT NULL, alias TEXT, team TEXT, title TEXT, email TEXT);
CREATE TABLE absences (person TEXT NOT NULL REFERENCES people, first_day TEXT NOT NULL, last_day TEXT NOT NULL);
CREATE TABLE projects (id TEXT PRIMARY KEY, name TEXT NOT NULL, alias TEXT, owner TEXT REFERENCES people, status TEXT DEFAULT 'active', deadline TEXT);
CREATE TABLE tasks (id TEXT PRIMARY KEY, project TEXT NOT NULL REFERENCES projects, title TEXT NOT NULL, assignee TEXT REFERENCES people,
  status TEXT DEFAULT 'todo', priority TEXT DEFAULT 'normal', percent INTEGER DEFAULT 0, due TEXT, finished TEXT);
CREATE TABLE comments (task TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE, author TEXT, day TEXT, text TEXT NOT NULL);
CREATE TABLE rooms (id TEXT PRIMARY KEY, name TEXT NOT NULL, alias TEXT, seats INTEGER, equipment TEXT);
CREATE TABLE bookings (id TEXT PRIMARY KEY, room TEXT NOT NULL REFERENCES rooms, day TEXT, starts TEXT, ends TEXT, topic TEXT);
CREATE TABLE releases (id TEXT PRIMARY KEY, project TEXT NOT NULL REFERENCES projects, version TEXT, status TEXT DEFAULT 'pending', notes TEXT, published TEXT);
CREATE TABLE documents (id TEXT PRIMARY KEY, title TEXT NOT NULL, body TEXT, updated TEXT);
CREATE TABLE counters (name TEXT PRIMARY KEY, last INTEGER NOT NULL);
PRAGMA user_version = 1;`;

const ID_PREFIX = { people: "U", projects: "P", tasks: "T", bookings: "B", releases: "R", documents: "D", rooms: "M" };
export type Table = keyof typeof ID_PREFIX;

export function workspaceFolder(): string {
  const folder = resolve(process.env.SKILLGRAPH_WORKSPACE ?? ".skillgraph/workspace");
  mkdirSync(folder, { recursive: true });
  return folder;
}

const open = new Map<string, Database>();

/** Opens the workspace on first use, and fills a new one with sample data. */
function database(): Database {
  const file = join(workspaceFolder(), "workspace.sqlite");
  const known = open.get(file);
  if (known) return known;
  const db = new sqlite.Database(file);
  open.set(file, db);
  db.exec("PRAGMA busy_timeout = 5000; BEGIN IMMEDIATE");
  if (db.get("PRAGMA user_version")?.user_version === 0) {
    db.exec(TABLES);
    seed(insert, run);
  }
  db.exec("COMMIT");
  return db;
}

export function all(sql: string, values?: BindValues): Row[] {
  return database().all(sql, values) as Row[];
}

export function run(sql: string, values?: BindValues): void {
  database().run(sql, values);
}

export function get(table: Table, id: string): Row {
  const [row] = all(`SELECT * FROM ${table} WHERE id = ?`, id);
  if (!row) throw new SkillError(`${id} is not among the ${table}.`, { type: "not_found" });
  return row;
}

/** Ids come from a counter, so a deleted record's id is never given to another. */
export function insert(table: Table, fields: Partial<Row>): Row {
  const [counter] = all(
    "INSERT INTO counters VALUES (?, 101) ON CONFLICT DO UPDATE SET last = last + 1 RETURNING last",
    table,
  );
  const id = `${ID_PREFIX[table]}-${counter?.last}`;
  const given = Object.entries({ id, ...fields }).filter(([, value]) => value !== undefined);
  run(
    `INSERT INTO ${table} (${given.map(([column]) => column)}) VALUES (${given.map(() => "?")})`,
    given.map(([, value]) => value),
  );
  return get(table, id);
}

export function update(table: Table, id: string, fields: Row): Row {
  run(`UPDATE ${table} SET ${Object.keys(fields).map((column) => `${column} = ?`)} WHERE id = ?`, [
    ...Object.values(fields),
    id,
  ]);
  return get(table, id);
}

export function remove(table: Table, id: string): Row {
  const row = get(table, id);
  run(`DELETE FROM ${table} WHERE id = ?`, id);
  return row;
}
