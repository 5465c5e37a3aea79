import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseAllDocuments } from "yaml";
import { fold } from "../../../tools/spelling.js";
import { type LoadProblem, messageOf, type Place } from "../load-error.js";

export type Path = readonly (string | number)[];

/** A parsed file, or one line of it, that can point back at its text. */
export interface SourceDocument {
  value: unknown;
  /** The line of the deepest part of the path that is in the file. */
  placeOf(path: Path): Place;
  /** A scalar as it was typed, since `1.10` parses to 1.1. */
  textOf(path: Path): string | undefined;
  report(path: Path, message: string): void;
}

const HINTS: Record<string, string> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put a text that holds ": " in quotes.',
  DUPLICATE_KEY: "Remove one of the two.",
  TAB_AS_INDENT: "Indent with spaces.",
};

/** Causes that the parser's message does not name, and that are hard to see. */
const LOOKALIKES: [RegExp, string][] = [
  [/^[ -]*\w*:?[\u00a0\u3000]/, "The line has a no-break or full-width space. Type a plain one."],
  [/^[ -]*\w+：/, 'The line has a full-width colon. Type ": ".'],
  [/^[ -]*\w+:\S/, "Put a space after the colon."],
  [/^```/, "Remove the Markdown fence."],
];

/** Reports syntax errors and returns undefined if there are any. */
export function parseYaml(text: string, file: string, problems: LoadProblem[]): SourceDocument | undefined {
  const tree = parseTree(text);
  const errors = tree.documents.flatMap((document) => [...document.errors, ...document.warnings]);
  const byLine = new Map(errors.toReversed().map((error) => [tree.lineAt(error.pos[0]), error]));
  for (const [line, { message, code }] of byLine) {
    const hint = LOOKALIKES.find(([pattern]) => pattern.test(text.split("\n", line).at(-1) ?? ""))?.[1] ?? HINTS[code];
    problems.push({ file, line, message: `Invalid YAML: ${message}. ${hint ?? ""}`.trim() });
  }
  if (errors.length > 0) return undefined;
  try {
    const [first, second] = tree.documents;
    if (!second) return sourceDocument(first?.toJS() ?? {}, file, problems, (path) => tree.find(path));
    problems.push({ file, line: tree.lineAt(second.range[0]), message: "Keep one YAML document in a file." });
  } catch (error) {
    problems.push({ file, line: 1, message: `Invalid YAML: ${messageOf(error)}` });
  }
  return undefined;
}

const STRING = /"[^"\\\n]*(?:\\.[^"\\\n]*)*"/.source;
const COMMENT = new RegExp(`(${STRING})|(?://|#).*|/\\*[^]*?(?:\\*/|$)`, "g");
const LAST_COMMA = new RegExp(`(${STRING})|,(?=\\s*[\\]}])`, "g");

/** Blanks comments and trailing commas, which editors allow in JSON. Everything else keeps its line. */
export function toStrictJson(text: string): string {
  const blank = (match: string, string?: string) => string ?? match.replace(/[^\n]/g, " ");
  return text.replace(COMMENT, blank).replace(LAST_COMMA, blank);
}

/** Throws on a syntax error. `line` is for a text that is one line of its file. */
export function parseJson(text: string, file: string, problems: LoadProblem[], line?: number): SourceDocument {
  let tree: ReturnType<typeof parseTree> | undefined;
  // JSON is YAML, whose parser knows positions but is too slow to run when nothing is wrong.
  const find = (path: Path) => {
    tree ??= parseTree(text);
    return tree.find(path);
  };
  return sourceDocument(JSON.parse(text), file, problems, line ? () => ({ line }) : find);
}

/** The line of a JSON syntax error. V8 gives a position for some errors only. */
export function lineOfJsonError(text: string, error: unknown): number {
  const position = /at position (\d+)/.exec(messageOf(error))?.[1];
  if (position) return text.slice(0, Number(position)).split("\n").length;
  const tree = parseTree(text, "json");
  return tree.lineAt(tree.documents[0]?.errors[0]?.pos[0] ?? text.trimEnd().length);
}

interface Found {
  line: number;
  text?: string;
}

function sourceDocument(
  value: unknown,
  file: string,
  problems: LoadProblem[],
  find: (path: Path) => Found,
): SourceDocument {
  const placeOf = (path: Path) => ({ file, line: find(path).line });
  return {
    value,
    placeOf,
    textOf: (path) => find(path).text,
    report: (path, message) => void problems.push({ ...placeOf(path), message }),
  };
}

function parseTree(text: string, schema = "core") {
  const lineCounter = new LineCounter();
  const documents = parseAllDocuments(text, { lineCounter, schema, merge: true, prettyErrors: false }).filter(
    ({ contents, errors }) => errors.length > 0 || !(isScalar(contents) && contents.value === null),
  );
  const lineAt = (offset: number) => Math.max(1, lineCounter.linePos(offset).line);

  function find(path: Path): Found {
    const document = documents[0] as Document | undefined;
    let node: unknown = document?.contents;
    let offset = isNode(node) ? node.range?.[0] : 0;
    for (const step of path) {
      const [label, child] = childOf(node, step);
      if (isNode(label)) offset = label.range?.[0];
      node = isAlias(child) && document ? child.resolve(document) : child;
    }
    return { line: lineAt(offset ?? 0), text: isScalar(node) ? node.source : undefined };
  }
  return { documents, lineAt, find };
}

/** The node that marks a child's line, and the child. */
function childOf(node: unknown, step: string | number): [unknown?, unknown?] {
  if (isSeq(node)) return [node.items[Number(step)], node.items[Number(step)]];
  if (!isMap(node)) return [];
  const pair =
    node.items.find(({ key }) => String(key) === String(step)) ??
    node.items.find(({ key }) => fold(String(key)) === fold(String(step)));
  return [pair?.key, pair?.value];
}
