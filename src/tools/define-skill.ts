import {
  type InferInteropZodInput,
  type InferInteropZodOutput,
  type InteropZodType,
  interopParseAsync,
  isInteropZodSchema,
} from "@langchain/core/utils/types";
import { repairArgs } from "./check/repair-args.js";
import { checkSettings } from "./check-settings.js";
import { SkillDefinitionError } from "./definition-error.js";
import { type JsonObject, resultAsJson, toJson } from "./json.js";
import type { SkillResult } from "./result/skill-result.js";
import { asToolRun } from "./run/as-tool-run.js";
import type { ExecutionSettings } from "./run/execution-settings.js";
import type { Adaptable, Implementation } from "./run/implementations.js";
import { SkillError } from "./run/skill-error.js";
import { warn } from "./run/warn.js";
import { describeProblems, findProblems } from "./schema/find-problems.js";
import type { FromJsonSchema } from "./schema/from-json-schema.js";
import { readParameters, readSchema } from "./schema/read-schema.js";
import type { SkillContext, SkillSettings, SkillSpec } from "./skill-spec.js";
import { type Skill, toSkillTool } from "./skill-tool.js";

type Parsed<Schema> = Schema extends InteropZodType ? InferInteropZodOutput<Schema> : FromJsonSchema<Schema>;
type Unparsed<Schema> = Schema extends InteropZodType ? InferInteropZodInput<Schema> : FromJsonSchema<Schema>;

type Recovery = "fallbacks" | "reconcile";

export interface SkillDefinition<Schema, Result>
  extends Omit<SkillSettings, Recovery>,
    Pick<ExecutionSettings<Parsed<Schema>, unknown>, Recovery> {
  name: string;
  /** A zod schema or a JSON Schema, of an object. Default: no arguments. */
  schema?: Schema;
  /** A zod schema or a JSON Schema. A result that breaks it is a failure. */
  outputSchema?: object;
  run(args: Parsed<Schema>, context: SkillContext): Result | Promise<Result>;
  /** Text or JSON for the model. Default: the result itself, shortened if it is large. */
  summarize?(raw: Result, args: Parsed<Schema>, context: SkillContext): unknown;
  /** Wording that the model may use for its reply. With no model, it is the reply. */
  suggest?(raw: Result, args: Parsed<Schema>, context: SkillContext): string;
}

export function defineSkill<const Schema extends object = { type: "object" }, Result = unknown>(
  definition: SkillDefinition<Schema, Result>,
): Skill<Unparsed<Schema>, Result> {
  const { schema, outputSchema, run, summarize, suggest, ...settings } = definition;
  const { name } = settings;
  if (typeof run !== "function") throw new SkillDefinitionError(name, "give it a run function.");
  const zodSchema = isInteropZodSchema(schema) ? schema : undefined;
  const checkOutput = outputSchema && outputChecker(outputSchema, name);

  const parse = async (args: JsonObject) => (zodSchema ? interopParseAsync(zodSchema, args) : args);

  async function runParsed(parsed: unknown, context: SkillContext, work: Implementation = run): Promise<SkillResult> {
    // zod has applied defaults and dropped unknown keys by now; JSON Schema validation does neither.
    const args = (zodSchema ? parsed : repairArgs(spec, parsed as JsonObject)) as Parsed<Schema>;
    const raw = (await work(args as never, context)) as Result;
    await checkOutput?.(raw);
    const result = { raw: resultAsJson(raw) };
    try {
      const summary = await summarize?.(raw, args, context);
      return {
        ...result,
        summary: summary === undefined ? undefined : toJson(summary),
        suggestion: suggest?.(raw, args, context),
      };
    } catch (error) {
      // The work is done, and calling it a failure would invite a second write.
      warn(`Skill "${name}" could not summarize its result, so it is shown as it is`, error, {
        skill: spec,
        args: resultAsJson(args) as JsonObject,
      });
      return result;
    }
  }

  const runWith =
    (work: Implementation): SkillSpec["run"] =>
    (args, context) =>
      asToolRun(spec, args, context, async (traced) => runParsed(await parse(args), traced, work));

  const adaptable: Adaptable = { parse, runWith };
  const spec: SkillSpec = checkSettings({
    ...(settings as SkillSettings),
    ...adaptable,
    name,
    description: settings.description ?? "",
    effect: settings.effect ?? "write",
    parameters: readParameters(schema, name),
    zodSchema,
    run: runWith(run),
  });
  return toSkillTool(spec, runParsed);
}

function outputChecker(schema: object, name: string): (raw: unknown) => Promise<void> {
  const expected = isInteropZodSchema(schema)
    ? { parameters: {}, zodSchema: schema }
    : { parameters: readSchema(schema, name) };
  return async (raw) => {
    const problems = await findProblems(expected.zodSchema ? raw : toJson(raw), expected);
    if (problems.length === 0) return;
    throw new SkillError(`The skill ran, but its result breaks its outputSchema. ${describeProblems(problems)}`, {
      type: "invalid_output",
      // To call a write that ran a failure would invite a second one.
      outcomeUnknown: true,
    });
  };
}
