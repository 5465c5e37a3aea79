import { SkillLoadError } from "../../library/loaders/load-error.js";
import { loadSkills } from "../../library/loaders/load-skills.js";
import { sourceFileOf } from "../../library/loaders/skill-source.js";
import { type AnyTool, adoptTool } from "../../tools/adopt-tool.js";
import type { SkillSettings, SkillSpec } from "../../tools/skill-spec.js";
import { type Finding, type Problem, RULES, type Rule } from "./finding.js";
import { nearTwins } from "./near-twins.js";
import { referenceProblems } from "./reference-problems.js";
import { skillProblems } from "./skill-problems.js";

export interface LintReport {
  format: 1;
  type: "lint";
  skills: number;
  errors: number;
  warnings: number;
  /** The gravest rule comes first. */
  findings: Finding[];
}

export interface LintOptions {
  /** As for `createSkillLibrary`. */
  overrides?: Record<string, SkillSettings>;
  /** Rules to leave out. */
  ignore?: readonly Rule[];
}

/**
 * Checks skills, or whatever `loadSkills` finds at a path. It builds no library, so it also reports on skills that a
 * library would refuse.
 */
export async function lintSkills(source: string | readonly AnyTool[], options: LintOptions = {}): Promise<LintReport> {
  let tools: readonly AnyTool[];
  try {
    tools = typeof source === "string" ? await loadSkills(source) : source;
  } catch (error) {
    if (!SkillLoadError.isInstance(error)) throw error;
    const fix = "Mend the file. The other rules run once everything loads.";
    return toReport(
      0,
      error.problems.map((problem) => ({ rule: "load", ...problem, fix })),
    );
  }
  const withChildren = (skill: SkillSpec): SkillSpec[] => [
    skill,
    ...(skill.gateway?.children.flatMap(withChildren) ?? []),
  ];
  const loaded = tools.map(adoptTool).flatMap(withChildren);
  const skills = loaded.map((skill) => ({ ...skill, ...options.overrides?.[skill.name] }));
  // An archived skill is never offered, so its wording no longer matters.
  const inUse = skills.filter(({ status }) => status !== "archived");
  const toolNamed = new Map([...loaded, ...tools].map((tool) => [tool.name, tool]));
  const problems = [...referenceProblems(skills), ...inUse.flatMap(skillProblems), ...nearTwins(inUse)];
  const placed = problems
    .filter(({ rule }) => !options.ignore?.includes(rule))
    .map((problem) => {
      const tool = toolNamed.get(problem.skill ?? "");
      return { ...problem, ...(tool && sourceFileOf(tool)) };
    });
  return toReport(skills.length, placed);
}

function toReport(skills: number, problems: readonly Problem[]): LintReport {
  const order = Object.keys(RULES);
  const findings = problems
    .map((problem) => ({ severity: RULES[problem.rule], ...problem }))
    .sort((a, b) => order.indexOf(a.rule) - order.indexOf(b.rule));
  const errors = findings.filter(({ severity }) => severity === "error").length;
  return { format: 1, type: "lint", skills, errors, warnings: findings.length - errors, findings };
}
