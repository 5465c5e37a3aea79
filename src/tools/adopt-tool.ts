import { isLangChainTool, type StructuredToolInterface } from "@langchain/core/tools";
import { isInteropZodSchema } from "@langchain/core/utils/types";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { adoptGraph, isCompiledGraph } from "./adopt-graph.js";
import { checkSettings } from "./check-settings.js";
import { SkillDefinitionError } from "./definition-error.js";
import type { JsonObject } from "./json.js";
import { mcpSettings } from "./mcp-settings.js";
import { readToolOutput } from "./read-tool-output.js";
import type { CallContext } from "./run/call-context.js";
import { readParameters } from "./schema/read-schema.js";
import type { SkillContext, SkillSpec } from "./skill-spec.js";
import { specOf } from "./skill-tool.js";

/** A skill, a gateway, any LangChain tool, or a compiled graph. */
export interface AnyTool {
  name: string;
  invoke(input: never, config?: never): Promise<unknown>;
}

/** Reads a tool without changing it. */
export function adoptTool(candidate: AnyTool): SkillSpec {
  const own = specOf(candidate);
  if (own) return own;
  if (isCompiledGraph(candidate)) return adoptGraph(candidate);
  if (!isLangChainTool(candidate) || typeof candidate.invoke !== "function") {
    throw new SkillDefinitionError(String(candidate?.name), "it is not a LangChain tool. Make one with defineSkill.");
  }
  const tool = candidate as unknown as StructuredToolInterface;
  const parameters = readParameters(tool.schema, tool.name);
  const zodSchema = isInteropZodSchema(tool.schema) ? tool.schema : undefined;
  // The tool validates again, and its validator throws on the older dialects that `parameters` has been cured of.
  const target = !zodSchema && "func" in tool ? Object.create(tool, { schema: { value: parameters } }) : tool;
  return checkSettings({
    name: tool.name,
    description: tool.description ?? "",
    effect: "write",
    ...mcpSettings(tool),
    parameters,
    zodSchema,
    run: (args, context) => invokeTool(target, args, context),
  });
}

async function invokeTool(tool: StructuredToolInterface, args: JsonObject, context: SkillContext & CallContext) {
  const id = context.toolCallId ?? context.idempotencyKey;
  // Only a full tool call keeps the artifact.
  const asCall = (inner: object) => ({ type: "tool_call" as const, id, name: tool.name, args: inner });
  // LangChain unwraps twice, and would take these arguments for the second wrapper.
  const input = asCall(args.type === "tool_call" ? asCall(args) : args);
  const config: LangGraphRunnableConfig = { ...context.config, signal: context.signal };
  // What LangGraph's ToolNode passes as the ToolRuntime.
  const runtime = {
    ...config,
    config,
    state: context.state?.(),
    toolCallId: id,
    store: config.store ?? null,
    writer: config.writer ?? null,
  };
  return readToolOutput(await tool.invoke(input, runtime), runtime);
}
