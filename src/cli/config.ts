import { existsSync } from "node:fs";
import { dirname, extname, isAbsolute, join, resolve } from "node:path";
import { z } from "zod";
import { InputError } from "../eval/input-error.js";
import type { ProjectConfig } from "../eval/project-config.js";
import { readInput } from "../eval/read-input.js";
import { importModule } from "../library/loaders/import-module.js";
import { messageOf } from "../library/loaders/load-error.js";
import { isObject } from "../tools/json.js";
import { suggestion } from "../tools/spelling.js";

const FILES = ["json", "ts", "mts", "js", "mjs"].map((extension) => `skillgraph.config.${extension}`);

const nameOrObject = (method: string, kind: string) =>
  z.custom(
    (value) => typeof value === "string" || (isObject(value) && typeof value[method] === "function"),
    `Give a name, or a LangChain ${kind} object`,
  );

/** The named file, else the one in the working folder, else nothing. Its paths count from its own folder. */
export async function readConfig(named?: string): Promise<ProjectConfig> {
  const [file, rival] = named ? [named] : FILES.filter((name) => existsSync(name));
  if (!file) return {};
  if (rival) throw new InputError(`Both ${file} and ${rival} are here. Remove one, or name one with --config.`);

  const path = z.string().transform((given) => (isAbsolute(given) ? given : join(dirname(file), given)));
  const shape = {
    skills: path,
    cases: path,
    traces: path,
    learned: path,
    embeddings: nameOrObject("embedQuery", "Embeddings"),
    model: nameOrObject("invoke", "chat model"),
    systemPrompt: z.string(),
    library: z.looseObject({}),
  };
  const { data, error } = z
    .strictObject(shape)
    .partial()
    .safeParse(await load(file));
  if (data) return data as ProjectConfig;
  const problems = error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => `There is no setting "${key}". ${suggestion(key, Object.keys(shape))}`)
      : [`${[...issue.path, issue.message].join(": ")}.`],
  );
  throw InputError.listing(problems.map((problem) => `${file}: ${problem}`));
}

async function load(file: string): Promise<unknown> {
  const text = readInput(file);
  try {
    return extname(file).toLowerCase() === ".json" ? JSON.parse(text) : (await importModule(resolve(file))).default;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
}
