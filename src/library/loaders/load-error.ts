import { isAbsolute, relative } from "node:path";

const MARKER = Symbol.for("skillgraph.load-error");
const MAX_LISTED = 100;

export interface Place {
  file: string;
  /** From 1. Absent where the whole file or folder is meant. */
  line?: number;
}

export interface LoadProblem extends Place {
  message: string;
}

/** Everything that is wrong under one path, so that one pass of edits can fix it. */
export class SkillLoadError extends Error {
  override readonly name = "SkillLoadError";
  readonly [MARKER] = true;
  declare readonly problems: readonly LoadProblem[];

  constructor(problems: readonly LoadProblem[]) {
    const sorted = problems.toSorted((a, b) => a.file.localeCompare(b.file) || (a.line ?? 0) - (b.line ?? 0));
    const lines = sorted.slice(0, MAX_LISTED).map((problem) => `${describePlace(problem)}: ${problem.message}`);
    if (sorted.length > MAX_LISTED) lines.push(`and ${sorted.length - MAX_LISTED} more`);
    super(`Could not load skills (${sorted.length} problem${sorted.length === 1 ? "" : "s"}):\n${lines.join("\n")}`);
    // Not enumerable, or an uncaught error would print the list twice.
    Object.defineProperty(this, "problems", { value: sorted });
  }

  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  static isInstance(error: unknown): error is SkillLoadError {
    return error instanceof Error && MARKER in error;
  }
}

export function describePlace({ file, line }: Place): string {
  const near = relative(process.cwd(), file);
  const shown = near === "" || near.startsWith("..") || isAbsolute(near) ? file : near;
  return line ? `${shown}:${line}` : shown;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
