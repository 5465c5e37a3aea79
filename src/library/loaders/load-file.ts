import type { AnyTool } from "../../tools/adopt-tool.js";
import { MB, readText } from "./files/read-text.js";
import { type Path, parseYaml, type SourceDocument } from "./files/source-document.js";
import { type LoadProblem, messageOf } from "./load-error.js";
import { withPlace } from "./skill-source.js";

/** Reports a file that cannot be read or parsed, so that the files after it are still checked. */
export function openText(file: string, problems: LoadProblem[], maxBytes = MB): string | undefined {
  try {
    return readText(file, maxBytes);
  } catch (error) {
    problems.push({ file, message: messageOf(error) });
    return undefined;
  }
}

export function openYaml(file: string, problems: LoadProblem[]): SourceDocument | undefined {
  const text = openText(file, problems);
  return text === undefined ? undefined : parseYaml(text, file, problems);
}

/** Runs `define`, and reports what it refuses at the line of the setting that the error names. */
export function defineAt(document: SourceDocument, path: Path, define: () => AnyTool): AnyTool | undefined {
  try {
    const place = () => document.placeOf([...path, "name"]);
    return withPlace(define(), place);
  } catch (error) {
    const setting = /^Skill ".*?": (?:set |write )?(\w+)/.exec(messageOf(error))?.[1] ?? "";
    document.report([...path, setting], messageOf(error));
    return undefined;
  }
}
