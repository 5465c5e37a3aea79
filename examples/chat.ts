import { terminalChat } from "../src/cli/terminal-chat.js";
import { library, model } from "./workspace.js";

const finished = await terminalChat({
  library,
  model,
  request: process.argv.slice(2).join(" ") || undefined,
  modelHint: "Set OPENAI_API_KEY or OPENAI_BASE_URL to use one.",
});
process.exitCode = finished ? 0 : 1;
