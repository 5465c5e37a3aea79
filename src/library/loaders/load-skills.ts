import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { type LoadProblem, SkillLoadError } from "./load-error.js";

/**
 * Reads a folder of skills, one `manifest.yaml` or `SKILL.md`, a module, or a JSON or JSON Lines catalog.
 * Only a module runs code here. Throws one `SkillLoadError` that lists every problem.
 */
export async function loadSkills(path: string | URL): Promise<AnyTool[]> {
  if (!(path instanceof URL) && (typeof path !== "string" || path === "")) {
    throw new TypeError('loadSkills takes one path or file URL, such as loadSkills("./skills").');
  }
  // The parsers are imported on use, to keep importing the package quick.
  const { loadPath } = await import("./load-path.js");
  const problems: LoadProblem[] = [];
  const isUrl = path instanceof URL || path.startsWith("file:");
  const skills = await loadPath(isUrl ? fileURLToPath(path) : resolve(path), problems);
  if (problems.length > 0) throw new SkillLoadError(problems);
  return skills;
}
