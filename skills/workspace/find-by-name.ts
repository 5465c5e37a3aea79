import type { Choice } from "skillgraph";
import { all } from "./database.js";

/** Matches an id, a name or a Chinese name anywhere in the text; failing that, one word of a name. */
function findByName(table: "people" | "projects" | "rooms", text: string): Choice[] {
  const padded = (words: unknown) =>
    ` ${String(words)
      .toLowerCase()
      .replace(/\p{Script=Han}/gu, " $& ")
      .replace(/[^\p{L}\p{N}-]+/gu, " ")
      .trim()} `;
  const holds = (name: unknown) => Boolean(name) && padded(text).includes(padded(name));
  const rows = all(`SELECT id, name, alias FROM ${table}`);
  const whole = rows.filter((row) => Object.values(row).some(holds));
  const matches = whole.length > 0 ? whole : rows.filter(({ name }) => String(name).split(" ").some(holds));
  return matches.map(({ id, name }) => ({ value: String(id), label: String(name) }));
}

export const findPerson = (text: string) => findByName("people", text);
export const findProject = (text: string) => findByName("projects", text);
export const findRoom = (text: string) => findByName("rooms", text);
