import { readdirSync, realpathSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { SkillError } from "../../../tools/run/skill-error.js";
import { messageOf } from "../load-error.js";
import { AGENT_SKILL, IGNORED } from "./file-names.js";
import { MB, readText } from "./read-text.js";

const MAX_LISTED = 200;

/** The files beside a SKILL.md, nearest first, as paths with "/". */
export function listBundledFiles(folder: string): string[] {
  const files: string[] = [];
  const prefixes = [""];
  for (const prefix of prefixes) {
    for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (IGNORED.test(entry.name) || AGENT_SKILL.test(path)) continue;
      if (entry.isDirectory()) prefixes.push(`${path}/`);
      else if (entry.isFile() || locate(folder, path)) files.push(path);
      if (files.length === MAX_LISTED) return files;
    }
  }
  return files;
}

export function readBundledFile(folder: string, path: string): string {
  const file = locate(folder, path.replaceAll("\\", "/"));
  // One answer for both, so that it does not reveal what exists outside.
  if (!file) throw new SkillError(`This skill has no file ${JSON.stringify(path)}.`, { type: "not_found" });
  try {
    return readText(file, MB);
  } catch (error) {
    throw new SkillError(`${JSON.stringify(path)} cannot be read. ${messageOf(error)}`);
  }
}

/** The real file, if it is inside the folder once links are followed, and not hidden as `.env` is. */
function locate(folder: string, path: string): string | undefined {
  try {
    const file = realpathSync(resolve(folder, path));
    const inside = relative(realpathSync(folder), file);
    const isOutside = isAbsolute(inside) || inside.split(sep).some((part) => part === ".." || IGNORED.test(part));
    return isOutside ? undefined : file;
  } catch {
    return undefined;
  }
}
