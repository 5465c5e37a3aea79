#!/usr/bin/env node
import { runProgram } from "./program.js";

const GRACE_MS = 300;

// A reader such as `head` may leave early, which is no failure of ours.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});
process.exitCode = await runProgram(process.argv.slice(2));
// The user's skills may hold connections open, and those would keep the process alive.
process.stdout.write("", () => setTimeout(() => process.exit(), GRACE_MS).unref());
