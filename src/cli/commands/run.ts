import { randomUUID } from "node:crypto";
import { InputError } from "../../eval/input-error.js";
import { messageOf } from "../../library/loaders/load-error.js";
import { withHidden } from "../../tools/check/hidden.js";
import { repairArgs } from "../../tools/check/repair-args.js";
import { isObject, type JsonObject } from "../../tools/json.js";
import { visibleText } from "../../tools/result/present-result.js";
import { runSkill } from "../../tools/run/run-skill.js";
import { describeProblems, findProblems } from "../../tools/schema/find-problems.js";
import { suggestion } from "../../tools/spelling.js";
import { EXIT, roleOption, type Subcommand, skillsOption } from "../command.js";
import { openProject } from "../open-project.js";
import { note } from "../terminal.js";

export const run: Subcommand<{ args?: string; yes?: boolean }> = {
  declare: (program) =>
    program
      .command("run")
      .description("call one skill alone, for real; exits 1 if it fails")
      .argument("<skill>", "its name")
      .argument("[name=value...]", "its arguments")
      .addOption(skillsOption())
      .option("--args <json>", "its arguments, as a JSON object")
      .option("--yes", "give the approval that the skill asks for")
      .addOption(roleOption()),

  async act(settings, [name = "", ...pairs]) {
    const { library, user } = await openProject({ ...settings, embeddings: false, learned: undefined });
    const skill = library.get(name);
    const names = library.registry.all().map((known) => known.name);
    if (!skill) throw new InputError(`No skill is named "${name}". ${suggestion(name, names)}`);
    const children = skill.gateway?.children.map((child) => child.name);
    if (children) throw new InputError(`${name} is a gateway. Run one of: ${children.join(", ")}.`);
    if (skill.status === "archived") throw new InputError(`${name} is archived, and never runs.`);
    if (skill.approval && !settings.yes) throw new InputError(`${name} needs approval. Add --yes to give it.`);

    const given = readArgs(settings.args, pairs);
    const args = await withHidden(skill, repairArgs(skill, given), { user });
    const params = Object.keys(skill.parameters.properties ?? {});
    const stray = Object.keys(given).find((key) => !params.includes(key) && !Object.hasOwn(args, key));
    if (stray) throw new InputError(`${name} has no parameter "${stray}". ${suggestion(stray, params)}`);
    const problems = await findProblems(args, skill);
    if (problems.length > 0) throw new InputError(describeProblems(problems));
    if (!(await library.access.permits(user, skill, args))) throw new InputError(`This user may not run ${name}.`);

    const outcome = await runSkill(skill, args, {
      user,
      signal: new AbortController().signal,
      idempotencyKey: randomUUID(),
      language: "en",
      progress: note,
      config: {},
    });
    return {
      json: { skill: name, ...outcome },
      text: () =>
        outcome.status === "ok" ? visibleText(outcome).text : `${outcome.status} (${outcome.type}): ${outcome.message}`,
      exitCode: outcome.status === "ok" ? EXIT.ok : EXIT.failed,
    };
  },
};

function readArgs(json = "{}", pairs: readonly string[]): JsonObject {
  let args: unknown;
  try {
    args = JSON.parse(json);
  } catch (error) {
    throw new InputError(`--args is not JSON: ${messageOf(error)}`);
  }
  if (!isObject(args)) throw new InputError('Give --args a JSON object, such as {"id": "A-1"}.');
  const named = pairs.map((pair) => {
    const [, key, value] = /^([^={]+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new InputError(`Write "${pair}" as name=value, or give JSON with --args.`);
    return [key, value];
  });
  return { ...args, ...Object.fromEntries(named) };
}
