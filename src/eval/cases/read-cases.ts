import { isObject } from "../../tools/json.js";
import { InputError } from "../input-error.js";
import { readInput } from "../read-input.js";
import { type Case, caseSchema } from "./case.js";
import { csvRows, fieldName, type Row } from "./csv-rows.js";

/** Reads cases from JSON Lines, or from a spreadsheet's CSV. It reports every bad line at once. */
export async function readCases(path: string): Promise<Case[]> {
  const text = readInput(path);
  if (/^\s*\[\s*[{\]]/.test(text)) {
    throw new InputError(`${path} holds a JSON list. Write one case on each line, as this does: jq -c '.[]' ${path}`);
  }
  const rows = /\.(csv|tsv)$/i.test(path) ? csvRows(text, path) : jsonRows(text);
  const cases: Case[] = [];
  const problems: string[] = [];
  for (const { line, read } of rows) {
    const at = `${path}:${line}`;
    try {
      const { data, error } = caseSchema.safeParse(read());
      if (data) cases.push({ ...data, at });
      problems.push(...(error?.issues ?? []).map((issue) => `${at}: ${issue.path.join(".")}: ${issue.message}.`));
    } catch (error) {
      problems.push(`${at}: ${(error as Error).message}`);
    }
  }
  if (problems.length > 0) throw InputError.listing(problems);
  if (cases.length === 0) throw new InputError(`${path} holds no cases.`);
  return cases;
}

function jsonRows(text: string): Row[] {
  return text
    .split("\n")
    .map((json, at) => ({ json: json.trim(), line: at + 1 }))
    .filter(({ json }) => json !== "" && !/^(#|\/\/)/.test(json))
    .map(({ json, line }) => ({ line, read: () => readObject(json) }));
}

function readObject(json: string): object {
  const advice = 'Write one case on each line, as {"input": "...", "expected": ["skill-name"]}.';
  let row: unknown;
  try {
    row = JSON.parse(json);
  } catch (error) {
    throw new Error(`${(error as Error).message}. ${advice}`);
  }
  if (!isObject(row)) throw new Error(`This is not an object. ${advice}`);
  if ("requestId" in row && "format" in row && !("input" in row && "expected" in row)) {
    throw new Error("This is a trace, not a case. Give traces to stats, or to learn with --traces.");
  }
  const fields = Object.entries(row).map(([key, value]) => [fieldName(key), value] as const);
  // Exports write null for what is absent. Only under `expected` does it say something: that no skill fits.
  return Object.fromEntries(fields.map(([key, value]) => [key, value ?? (key === "expected" ? [] : undefined)]));
}
