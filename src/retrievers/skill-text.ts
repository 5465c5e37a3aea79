import { mapSchema } from "../tools/schema/json-schema.js";
import type { SkillSpec } from "../tools/skill-spec.js";
import { splitIdentifiers } from "./analyze.js";

export interface Field {
  text: string;
  weight: number;
}

/** What is searched by keyword. A gateway is found by its children's words too. */
export function keywordFields(skill: SkillSpec): Field[] {
  const parameterWords: string[] = [];
  mapSchema(skill.parameters, (node) => {
    parameterWords.push(...Object.keys(node.properties ?? {}), node.description ?? "", (node.enum ?? []).join(" "));
    return node;
  });
  return [
    { text: skill.name, weight: 3 },
    { text: `${skill.description} ${skill.whenToUse ?? ""}`, weight: 2 },
    { text: [...(skill.examples ?? []), ...(skill.tags ?? []), skill.domain ?? ""].join("\n"), weight: 1.5 },
    { text: skill.gateway ? "" : parameterWords.join(" "), weight: 0.7 },
    ...(skill.gateway?.children.flatMap(keywordFields) ?? []),
  ];
}

export function embeddingText({ name, description, whenToUse = "", examples = [] }: SkillSpec): string {
  return [`${splitIdentifiers(name)}: ${description}`, whenToUse, ...examples].join(" ").trim();
}
