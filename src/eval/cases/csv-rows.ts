import { type Info, parse } from "csv-parse/sync";
import { fold } from "../../tools/spelling.js";
import { InputError } from "../input-error.js";

/** `read` throws if the row is malformed. */
export interface Row {
  line: number;
  read(): object;
}

const DELIMITERS = [",", ";", "\t", "|"];
const LISTS = ["expected", "tags", "offered"];
const JSON_CELLS = ["history", "args", "user"];
const FIELDS = ["input", "now", ...LISTS, ...JSON_CELLS];
const SYNONYMS = new Map([
  ["expectedskill", "expected"],
  ["expectedskills", "expected"],
  ["expectedargs", "args"],
  ["expectedarguments", "args"],
  ["arguments", "args"],
  ["tag", "tags"],
]);

/** `Expected Args`, `expected_args` and `expectedArgs` all name `args`. */
export function fieldName(heading: string): string {
  const name = fold(heading);
  return SYNONYMS.get(name) ?? name;
}

/** The rows under the header. The header is the first line with both required columns, and it shows the delimiter. */
export function csvRows(text: string, path: string): Row[] {
  const lines = text.split("\n");
  for (const [above, line] of lines.entries()) {
    for (const delimiter of DELIMITERS) {
      const columns = line.split(delimiter).map((heading) => fieldName(heading.replaceAll('"', "")));
      if (!columns.includes("input") || !columns.includes("expected")) continue;
      const twice = columns.find((name, at) => FIELDS.includes(name) && columns.indexOf(name) < at);
      if (twice) throw new InputError(`${path}:${above + 1}: There are two columns for "${twice}". Remove one.`);
      return records(lines.fill("", 0, above + 1).join("\n"), delimiter, path)
        .filter(({ record }) => record.some((cell, at) => fieldName(cell) !== (columns[at] ?? "")))
        .map(({ record, info }) => ({ line: info.lines, read: () => readCells(record, columns) }));
    }
  }
  throw new InputError(`${path} has no header row with the columns "input" and "expected".`);
}

function records(text: string, delimiter: string, path: string): { record: string[]; info: Info }[] {
  const lenient = { trim: true, relax_quotes: true, relax_column_count: true, skip_records_with_empty_values: true };
  try {
    return parse(text, { ...lenient, delimiter, info: true }) as unknown as { record: string[]; info: Info }[];
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
}

function readCells(cells: readonly string[], columns: readonly string[]): object {
  if (cells.slice(columns.length).some(Boolean)) {
    throw new Error("The row has more cells than the header. Put quotes around text that holds the delimiter.");
  }
  if (cells.length <= columns.indexOf("expected")) {
    throw new Error('The row ends before its "expected" cell. Name a skill, or give an empty cell if none fits.');
  }
  const filled = columns.flatMap((column, at) => {
    const cell = cells[at]?.trim();
    return cell ? [[column, readCell(column, cell)]] : [];
  });
  return { expected: [], ...Object.fromEntries(filled) };
}

function readCell(column: string, cell: string): unknown {
  const isList = LISTS.includes(column);
  if (isList && !cell.startsWith("[")) return cell.split(/[,;|\n，；、]/).filter((name) => name.trim());
  if (!isList && !JSON_CELLS.includes(column)) return cell;
  try {
    return JSON.parse(cell);
  } catch (error) {
    throw new Error(`${column}: The cell must hold JSON, with straight double quotes. ${(error as Error).message}.`);
  }
}
