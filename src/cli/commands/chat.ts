import { EXIT, type Subcommand, searchOptions } from "../command.js";
import { connectModel } from "../connect.js";
import { modelsOf, openProject } from "../open-project.js";
import { terminalChat } from "../terminal-chat.js";

const MODEL_RETRIES = 2;

export const chat: Subcommand<object> = {
  declare: (program) =>
    searchOptions(program.command("chat"))
      .description("talk to a library in the terminal; skills really run")
      .argument("[request...]", "run this one turn and stop")
      .option("--model <name>", "a model on an OpenAI-compatible server (default: none, a command router)")
      .option("--no-model", "use no model, whatever the configuration says")
      .option("--traces <file>", "record turns here; /good, /bad and /expected NAME then add feedback"),

  async act(settings, words) {
    const { traces, systemPrompt, json } = settings;
    const [given] = modelsOf(settings);
    const model = given && (await connectModel(given, MODEL_RETRIES));
    const trace = traces ?? settings.library?.trace;
    const { library, user } = await openProject({ ...settings, library: { ...settings.library, trace } });
    const finished = await terminalChat({
      library,
      model: model || undefined,
      systemPrompt,
      json,
      context: { user },
      request: words.join(" ") || undefined,
      modelHint: "Add --model NAME to use one.",
    });
    return { text: () => "", exitCode: finished ? EXIT.ok : EXIT.failed };
  },
};
