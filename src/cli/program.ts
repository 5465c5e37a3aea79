import { Console } from "node:console";
import { createRequire } from "node:module";
import { Command, CommanderError } from "commander";
import { messageOf } from "../library/loaders/load-error.js";
import { EXIT, type Subcommand } from "./command.js";
import { chat } from "./commands/chat.js";
import { evalCommand } from "./commands/eval.js";
import { explain } from "./commands/explain.js";
import { learn } from "./commands/learn.js";
import { lint } from "./commands/lint.js";
import { list } from "./commands/list.js";
import { newCommand } from "./commands/new.js";
import { run } from "./commands/run.js";
import { stats } from "./commands/stats.js";
import { readConfig } from "./config.js";
import { clearProgress, note, print } from "./terminal.js";

const SUBCOMMANDS: Subcommand<never>[] = [explain, evalCommand, lint, stats, learn, newCommand, list, run, chat];

/** Runs one command line and returns its exit code. */
export async function runProgram(argv: readonly string[]): Promise<number> {
  let exitCode: number = EXIT.ok;
  const program = new Command("skillgraph")
    .description("See why a skill was missed, fix it, and prove that nothing else broke.")
    .version(createRequire(import.meta.url)("../../package.json").version)
    .addHelpText("after", "\nExit codes: 0 all is well, 1 a check failed, 2 the command could not do its work.")
    .showHelpAfterError("Add --help to see the options.")
    .exitOverride();

  for (const { declare, act } of SUBCOMMANDS) {
    const command = declare(program)
      .option("--config <file>", "the project's configuration (default: skillgraph.config.*)")
      .option("--json", "print JSON and nothing else on standard output");
    command.action(async () => {
      const { config, ...flags } = command.opts();
      // Skills are the user's code, and whatever they log must not end up in the JSON.
      if (flags.json) globalThis.console = new Console(process.stderr);
      const configured = await readConfig(config);
      const outcome = await act({ ...configured, ...flags, configured } as never, command.args);
      clearProgress();
      if (outcome.json !== undefined) print(flags.json ? JSON.stringify(outcome.json, null, 2) : outcome.text());
      exitCode = outcome.exitCode ?? EXIT.ok;
    });
  }

  try {
    await program.parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.unable;
    note(`error: ${messageOf(error)}`);
    return EXIT.unable;
  }
}
