import { isObject } from "./json.js";
import type { SkillSettings } from "./skill-spec.js";

/** What an MCP server says of a tool. One that says nothing is a write that is never sent twice. */
export function settingsFromAnnotations(annotations: unknown): SkillSettings & { effect: "read" | "write" } {
  const { readOnlyHint, idempotentHint, destructiveHint } = isObject(annotations) ? annotations : {};
  if (readOnlyHint === true && destructiveHint !== true) return { effect: "read" };
  return { effect: "write", ...(idempotentHint === true && { idempotent: true }) };
}
