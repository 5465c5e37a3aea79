import { join, relative } from "node:path";
import { loadSkills, SkillLoadError } from "skillgraph";
import { writeFiles } from "./write-files.js";

/** What `loadSkills` refuses in these files, as "file:line message". */
export async function loadProblems(files: Parameters<typeof writeFiles>[0], path = ""): Promise<string[]> {
  const folder = writeFiles(files);
  try {
    await loadSkills(join(folder, path));
    return [];
  } catch (error) {
    if (!SkillLoadError.isInstance(error)) throw error;
    return error.problems.map(({ file, line, message }) => `${relative(folder, file)}:${line ?? ""} ${message}`);
  }
}
