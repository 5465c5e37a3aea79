import { statSync } from "node:fs";
import { Option } from "commander";
import { groupBy } from "../../eval/group-by.js";
import { InputError } from "../../eval/input-error.js";
import { type Finding, RULES, type Rule } from "../../eval/lint/finding.js";
import { lintSkills } from "../../eval/lint/lint-skills.js";
import { describePlace } from "../../library/loaders/load-error.js";
import { EXIT, limitOption, required, type Subcommand, skillsOption } from "../command.js";
import { paragraphs } from "../terminal.js";

const WARNINGS = Object.keys(RULES).filter((rule) => RULES[rule as Rule] === "warning");

export const lint: Subcommand<{ strict?: boolean; ignore?: Rule[]; limit: number }> = {
  declare: (program) =>
    program
      .command("lint")
      .description("find what makes skills hard to find or to call; exits 1 on an error")
      .addOption(skillsOption())
      .option("--strict", "exit 1 on a warning too")
      .addOption(new Option("--ignore <rules...>", "leave out these warnings").choices(WARNINGS))
      .addOption(limitOption(5)),

  async act({ skills, library, strict, ignore, limit }) {
    const path = required(skills, "skills");
    if (!statSync(path, { throwIfNoEntry: false })) throw new InputError(`${path}: There is no such file or folder.`);
    const report = await lintSkills(path, { overrides: library?.overrides, ignore });
    const { findings, errors, warnings } = report;
    const groups = [...groupBy(findings, ({ rule }) => [rule]).values()];
    const total = `${report.skills} skills: ${errors} errors, ${warnings} warnings.`;
    return {
      json: report,
      text: () => paragraphs(...groups.map((group) => describeRule(group, limit)), total),
      exitCode: errors > 0 || (strict && warnings > 0) ? EXIT.failed : EXIT.ok,
    };
  },
};

/** The findings of one rule. A fix that several share is said once. */
function describeRule(findings: Finding[], limit: number): string {
  const lines = [...groupBy(findings.slice(0, limit), ({ fix }) => [fix])].flatMap(([fix, group]) => [
    ...group.map(({ skill, message, file, line }) => {
      const place = file ? ` (${describePlace({ file, line })})` : "";
      return `  ${skill ? `${skill}: ` : ""}${message}${place}`;
    }),
    `  Fix: ${fix}`,
  ]);
  if (findings.length > limit) lines.push(`  … and ${findings.length - limit} more (see --limit or --json)`);
  return [`${findings[0]?.severity} ${findings[0]?.rule} (${findings.length})`, ...lines].join("\n");
}
