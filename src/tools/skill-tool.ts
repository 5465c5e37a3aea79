import { randomUUID } from "node:crypto";
import { DynamicStructuredTool, type ToolSchemaBase } from "@langchain/core/tools";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { callerOf } from "./caller-of.js";
import { languageOf } from "./conversation.js";
import { isObject } from "./json.js";
import { presentResult } from "./result/present-result.js";
import type { SkillResult } from "./result/skill-result.js";
import type { Adaptable } from "./run/implementations.js";
import type { SkillContext, SkillSettings, SkillSpec } from "./skill-spec.js";

const SPEC: unique symbol = Symbol.for("skillgraph.spec");

/** A `DynamicStructuredTool` that also holds its settings. Called alone, it returns the summary. */
export type Skill<Input = never, Result = unknown> = DynamicStructuredTool<ToolSchemaBase, unknown, Input> &
  Readonly<Omit<SkillSettings, "description" | "tags">> & {
    readonly [SPEC]: SkillSpec;
    /** Only a type: what `run` returns. Read it with `SkillOutput`. */
    readonly "~result"?: Result;
  };

export type SkillOutput<S extends Skill> = Required<S>["~result"];

/** The spec inside one of our skills, or undefined for anything else. */
export function specOf(tool: unknown): SkillSpec | undefined {
  return isObject(tool) ? (tool as { [SPEC]?: SkillSpec })[SPEC] : undefined;
}

/** `runParsed` receives the arguments after LangChain has parsed them, zod transforms included. */
export function toSkillTool<Input, Result>(
  spec: SkillSpec & Adaptable,
  runParsed: (args: unknown, context: SkillContext) => Promise<SkillResult>,
): Skill<Input, Result> {
  const { parameters, zodSchema, gateway: _gateway, run: _run, parse: _parse, runWith: _runWith, ...settings } = spec;
  const tool = new DynamicStructuredTool({
    name: spec.name,
    description: spec.description,
    schema: (zodSchema ?? parameters) as ToolSchemaBase,
    responseFormat: "content_and_artifact",
    // Without it, a JSON Schema error names no field.
    verboseParsingErrors: !zodSchema,
    func: async (args: unknown, _run, config) => {
      const result = await runParsed(args, standaloneContext(config ?? {}));
      return [presentResult(result).content, result.raw];
    },
  });
  return Object.assign(tool, settings, { tags: [...(spec.tags ?? [])], [SPEC]: spec }) as Skill<Input, Result>;
}

function standaloneContext(config: LangGraphRunnableConfig): SkillContext {
  const caller = callerOf(config);
  return {
    ...caller,
    signal: config.signal ?? new AbortController().signal,
    idempotencyKey: randomUUID(),
    language: languageOf([], caller.locale),
    progress: () => {},
    config,
  };
}
