import { isLangChainTool } from "@langchain/core/tools";
import { isCompiledGraph } from "../../tools/adopt-graph.js";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { isObject } from "../../tools/json.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { specOf } from "../../tools/skill-tool.js";
import { importModule, isPlainObject } from "./import-module.js";
import { type LoadProblem, messageOf } from "./load-error.js";
import { type SkillSource, sourceFileOf, withPlace, withSource } from "./skill-source.js";

/** Every skill and tool that a module exports, alone or in lists, and its `domains` export. */
export async function loadModule(file: string, problems: LoadProblem[]): Promise<AnyTool[]> {
  let exports: Record<string, unknown>;
  try {
    exports = await importModule(file);
  } catch (error) {
    problems.push({ file, line: lineIn(file, error), message: messageOf(error).trim() });
    return [];
  }
  const tools = [...new Set(Object.values(exports).flatMap((value) => toolsIn(value)))];
  // A module often exports a gateway's children too, for their tests.
  const children = new Set(tools.flatMap((tool) => descendants(specOf(tool))));
  const skills = tools.filter((tool) => !children.has(tool.name));
  if (skills.length === 0) problems.push({ file, message: "It exports no skill, tool or list of them." });

  const source = isPlainObject(exports.domains) && { domains: exports.domains as SkillSource["domains"] };
  for (const skill of skills.filter(Object.isExtensible)) {
    if (!sourceFileOf(skill)) withPlace(skill, () => ({ file }));
    if (source) withSource(skill, source);
  }
  return skills;
}

/** A graph counts only in a list, since one that is exported alone is usually the agent itself. */
function toolsIn(value: unknown, isListed = false): AnyTool[] {
  if (Array.isArray(value)) return value.flatMap((item) => toolsIn(item, true));
  if (isTool(value) || (isListed && isCompiledGraph(value))) return [value as AnyTool];
  if (isPlainObject(value)) return Object.values(value).flat().filter(isTool);
  return isObject(value) && typeof value.getTools === "function" && Array.isArray(value.tools)
    ? toolsIn(value.tools)
    : [];
}

function isTool(value: unknown): value is AnyTool {
  return isObject(value) && typeof value.invoke === "function" && isLangChainTool(value);
}

function descendants(spec: SkillSpec | undefined): string[] {
  return spec?.gateway?.children.flatMap((child) => [child.name, ...descendants(child)]) ?? [];
}

function lineIn(file: string, error: unknown): number | undefined {
  const [, after = ""] = String(error instanceof Error && error.stack).split(`${file}:`);
  return Number.parseInt(after, 10) || undefined;
}
