import { statSync } from "node:fs";
import { Option } from "commander";
import { InputError } from "../../eval/input-error.js";
import { type ScaffoldOptions, scaffoldSkill, TEMPLATE_NAMES } from "../../eval/scaffold/scaffold-skill.js";
import type { Subcommand } from "../command.js";
import { paragraphs } from "../terminal.js";

export const newCommand: Subcommand<Pick<ScaffoldOptions, "template">> = {
  declare: (program) =>
    program
      .command("new")
      .description("scaffold a skill folder with a test")
      .argument("<name>", "domain-action-object, such as order-get-status")
      .option("--skills <folder>", "the library's folder (default: skills)")
      .addOption(new Option("--template <kind>", "(default: the action in the name)").choices(TEMPLATE_NAMES)),

  async act({ skills: folder = "skills", template }, [name = ""]) {
    if (statSync(folder, { throwIfNoEntry: false })?.isFile()) {
      throw new InputError(`${folder} is a file. Give --skills the folder that the skill should go in.`);
    }
    const files = await scaffoldSkill({ name, folder, template });
    const test = files.find((file) => file.endsWith(".test.mjs"));
    return {
      json: { files },
      text: () =>
        paragraphs(
          files.map((file) => `Wrote ${file}`).join("\n"),
          `Put your own wording and code in them, then run: node --test ${test}`,
        ),
    };
  },
};
