import type { ToolDefinition } from "@langchain/core/language_models/base";
import { aliasOf } from "../../tools/alias.js";
import { modelDescription, modelSchema } from "../../tools/check/model-schema.js";
import type { JsonSchema } from "../../tools/schema/json-schema.js";
import { providerSchema } from "../../tools/schema/provider-schema.js";
import type { SkillSpec } from "../../tools/skill-spec.js";

export function toolDefinition(name: string, description: string, parameters: JsonSchema): ToolDefinition {
  return { type: "function", function: { name, description, parameters } };
}

const definitions = new WeakMap<SkillSpec, ToolDefinition>();

/** A skill as a model sees it. */
export function definitionOf(skill: SkillSpec): ToolDefinition {
  const definition =
    definitions.get(skill) ??
    toolDefinition(aliasOf(skill.name), modelDescription(skill), providerSchema(modelSchema(skill)));
  definitions.set(skill, definition);
  return definition;
}
