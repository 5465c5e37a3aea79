export { loadMcpSkills } from "../mcp/load-mcp-skills.js";
export type { McpSkillsOptions } from "../mcp/mcp-source.js";
export type { SkillHandler } from "./handler.js";
export { type LoadProblem, SkillLoadError } from "./load-error.js";
export { loadSkills } from "./load-skills.js";
export { sourceFileOf } from "./skill-source.js";
