import { mkdirSync, renameSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { type Command, InvalidArgumentError, Option } from "commander";
import { InputError } from "../eval/input-error.js";
import type { Settings } from "./open-project.js";

export const EXIT = { ok: 0, failed: 1, unable: 2 } as const;

export interface Outcome {
  /** Absent if the command has printed as it went. */
  json?: unknown;
  text(): string;
  exitCode?: number;
}

export interface Subcommand<Flags> {
  declare(program: Command): Command;
  /** `settings` is the project's configuration with the flags laid over it. */
  act(settings: Settings & Flags, args: string[]): Promise<Outcome>;
}

export const skillsOption = () => new Option("--skills <path>", "a folder of skills, a module, or a JSON catalog");
export const roleOption = () =>
  new Option("--role <name>", "act as a user with this role; repeat for more (default: every role)").argParser(collect);
export const limitOption = (rows: number) =>
  new Option("--limit <rows>", "rows in each table; --json has no such limit").argParser(count(1)).default(rows);

/** The options of a command that searches. */
export function searchOptions(command: Command): Command {
  return command
    .addOption(skillsOption())
    .option("--embeddings <name>", '"local", a Hugging Face model or its folder, or "openai:MODEL"')
    .option("--no-embeddings", "search by keywords alone, whatever the configuration says")
    .option("--learned <file>", "what `skillgraph learn` saved")
    .addOption(roleOption());
}

export function collect(value: string, earlier: string[] | boolean = []): string[] {
  return [...(Array.isArray(earlier) ? earlier : []), value];
}

export function count(least: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
  };
}

export function fraction(text: string): number {
  const value = text.endsWith("%") ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (/\d/.test(text) && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError("Give a fraction such as 0.8, or a percentage such as 80%.");
}

export function required<Value>(value: Value | undefined, key: string, flag = `--${key} PATH`): Value {
  if (value !== undefined) return value;
  throw new InputError(`Give ${flag}, or set "${key}" in skillgraph.config.json.`);
}

/** A crash halfway leaves the earlier file whole. What we save holds users' words, so only its owner may read it. */
export function saveFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(`${path}.${process.pid}.tmp`, text, { mode: 0o600 });
  renameSync(`${path}.${process.pid}.tmp`, path);
}

export function refuseToOverwrite(output: string | undefined, inputs: readonly (string | undefined)[]): void {
  if (output === undefined || !inputs.some((input) => input !== undefined && resolve(input) === resolve(output)))
    return;
  throw new InputError(`${output} is read by this command, so it cannot also be written. Name another file.`);
}
