import { isObject } from "./json.js";
import type { SkillSettings } from "./skill-spec.js";

/** What an MCP server says of a tool. One that says nothing is a write that is never sent twice. */
export function settingsFromAnnotations(annotations: unknown): SkillSettings & { effect: "read" | "write" } {
  const { readOnlyHint, idempotentHint, destructiveHint } = isObject(annotations) ? annotations : {};
  if (readOnlyHint === true && destructiveHint !== true) return { effect: "read" };
  return { effect: "write", ...(idempotentHint === true && { idempotent: true }) };
}

/** A name that starts with one of these was not given its server's name as a prefix. */
const VERB =
  /^(add|build|call|cancel|check|close|convert|copy|create|delete|download|edit|execute|export|find|generate|get|list|move|open|query|read|remove|run|save|send|set|show|start|stop|update|upload|write)$/i;

/**
 * The settings of a tool from `@langchain/mcp-adapters`, and none for any other.
 * The tool does not record its server, but by default its name starts with the server's.
 */
export function mcpSettings(tool: { name: string; metadata?: Record<string, unknown> }): SkillSettings {
  if (!tool.metadata || !("annotations" in tool.metadata)) return {};
  const prefix = (/^(?:mcp__)?(.+?)__./.exec(tool.name) ?? /^([^_]+)_./.exec(tool.name))?.[1];
  return {
    ...settingsFromAnnotations(tool.metadata.annotations),
    ...(prefix && !VERB.test(prefix) && { domain: prefix }),
  };
}
