import { ToolMessage } from "@langchain/core/messages";
import { isLangChainTool, type StructuredToolInterface } from "@langchain/core/tools";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import { checkSettings } from "./check-settings.js";
import { textOf } from "./conversation.js";
import { SkillDefinitionError } from "./definition-error.js";
import { type JsonObject, toJson } from "./json.js";
import { shorten } from "./result/shorten.js";
import type { SkillResult } from "./result/skill-result.js";
import { SkillError } from "./run/skill-error.js";
import { readParameters } from "./schema/read-schema.js";
import type { SkillContext, SkillSpec } from "./skill-spec.js";
import { specOf } from "./skill-tool.js";

/** A skill, a gateway, or any LangChain tool. */
export interface AnyTool {
  name: string;
  invoke(input: never, config?: never): Promise<unknown>;
}

/** Reads a tool without changing it. */
export function adoptTool(candidate: AnyTool): SkillSpec {
  const own = specOf(candidate);
  if (own) return own;
  if (!isLangChainTool(candidate) || typeof candidate.invoke !== "function") {
    throw new SkillDefinitionError(String(candidate?.name), "it is not a LangChain tool. Make one with defineSkill.");
  }
  const tool = candidate as unknown as StructuredToolInterface;
  return checkSettings({
    name: tool.name,
    description: tool.description ?? "",
    effect: "write",
    parameters: readParameters(tool.schema, tool.name),
    zodSchema: isInteropZodSchema(tool.schema) ? tool.schema : undefined,
    run: (args, context) => invokeTool(tool, args, context),
  });
}

async function invokeTool(
  tool: StructuredToolInterface,
  args: JsonObject,
  context: SkillContext,
): Promise<SkillResult> {
  // Only a full tool call keeps the artifact.
  const asCall = (inner: object) => ({
    type: "tool_call" as const,
    id: context.idempotencyKey,
    name: tool.name,
    args: inner,
  });
  // LangChain unwraps twice, and would take these arguments for the second wrapper.
  const input = asCall(args.type === "tool_call" ? asCall(args) : args);
  const output: unknown = await tool.invoke(input, { ...context.config, signal: context.signal });
  if (!ToolMessage.isInstance(output)) return { raw: toJson(output) };

  const text = textOf(output);
  if (output.status === "error") throw new SkillError(text);
  const hasMedia = Array.isArray(output.content) && output.content.some((block) => block.type !== "text");
  if (hasMedia)
    return { raw: toJson(output.artifact ?? output.content), blocks: output.content as SkillResult["blocks"] };
  return output.artifact == null ? { raw: text } : { raw: toJson(output.artifact), summary: shorten(text).text };
}
