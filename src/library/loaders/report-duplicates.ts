import type { AnyTool } from "../../tools/adopt-tool.js";
import { describePlace, type LoadProblem } from "./load-error.js";
import { sourceFileOf } from "./skill-source.js";

export function reportDuplicates(skills: AnyTool[], problems: LoadProblem[]): AnyTool[] {
  const firstOf = new Map<string, AnyTool>();
  for (const skill of skills) {
    const first = firstOf.get(skill.name);
    if (!first) {
      firstOf.set(skill.name, skill);
      continue;
    }
    const [here, there] = [sourceFileOf(skill), sourceFileOf(first)];
    if (here && there) {
      problems.push({ ...here, message: `The name "${skill.name}" is taken by ${describePlace(there)}. Rename one.` });
    }
  }
  return skills;
}
