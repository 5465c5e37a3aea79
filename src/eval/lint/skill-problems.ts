import { definitionOf } from "../../graph/turn/tool-definitions.js";
import { analyze, splitIdentifiers } from "../../retrievers/analyze.js";
import { aliasOf } from "../../tools/alias.js";
import { type JsonSchema, mapSchema, unwrapSchema } from "../../tools/schema/json-schema.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import type { Problem } from "./finding.js";

const MOST_PARAMETERS = 5;
const LONGEST_DESCRIPTION = 1024;
const MOST_ENUM_VALUES = 1000;
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const DOMAIN_ACTION_OBJECT = /^[a-z][a-z\d]*(-[a-z\d]+){2,}$/;
const TRIGGER = /\b(use|used|useful|call|invoke)\b.{0,20}\b(when|whenever|if|for)\b|当用户|适用于|时使用|时调用/i;
/** Words that could describe any skill. */
const FILLER = new Set(
  analyze(
    "tool function helper utility skill api handles does performs processes manages various general generic misc " +
      "miscellaneous stuff things data operations related useful todo tbd 工具 处理 各种 相关 数据 操作 功能 通用 一些 的",
  ),
);

/** What is wrong with one skill, whatever is beside it. */
export function skillProblems(skill: SkillSpec): Problem[] {
  const problems = [...wording(skill), ...parameters(skill), ...providerLimits(skill)];
  return problems.map((problem) => ({ ...problem, skill: skill.name }));
}

function* wording({ name, description, whenToUse, examples, gateway }: SkillSpec): Generator<Problem> {
  // A gateway stands for several actions, so it is named for its domain alone.
  if (!gateway && !DOMAIN_ACTION_OBJECT.test(name)) {
    const message = "The name is not domain-action-object.";
    yield {
      rule: "naming",
      message,
      fix: 'Use three or more lower-case words with hyphens, as in "meeting-book-room".',
    };
  }
  const fix = "Say in one sentence what it does, to what, and what it returns.";
  if (description.trim() === "") yield { rule: "empty-description", message: "It has no description.", fix };
  else if (isVague(description, name)) {
    yield { rule: "vague-description", message: `${JSON.stringify(description)} says too little.`, fix };
  }
  if (!whenToUse?.trim() && !examples?.length && !TRIGGER.test(description)) {
    const message = "Nothing says when to use it.";
    yield { rule: "no-trigger", message, fix: "Add when_to_use, and a few examples in your users' own words." };
  }
}

function isVague(description: string, name: string): boolean {
  const terms = analyze(description);
  const telling = terms.filter((term) => [...term].every((part) => !FILLER.has(part)) && !FILLER.has(term));
  const isOnlyTheName = description.trim().toLowerCase() === splitIdentifiers(name).toLowerCase();
  return isOnlyTheName || description.trim() === name || telling.length < 2 || telling.length * 2 < terms.length;
}

function* parameters({ parameters, params }: SkillSpec): Generator<Problem> {
  const shown = Object.entries(parameters.properties ?? {}).filter(([name]) => !params?.[name]?.hidden);
  const bare = shown.flatMap(([name, schema]) => undescribed(name, schema, parameters));
  if (bare.length > 0) {
    const fix = "Describe each one: its meaning, its unit or format, and an example.";
    yield { rule: "undescribed-parameter", message: `No description for ${bare.join(", ")}.`, fix };
  }
  if (shown.length > MOST_PARAMETERS) {
    const message = `It has ${shown.length} parameters; more than ${MOST_PARAMETERS} invite mistakes.`;
    yield { rule: "too-many-parameters", message, fix: "Split the skill, or mark what the host can fill as hidden." };
  }
}

function undescribed(path: string, schema: JsonSchema, root: JsonSchema): string[] {
  // References are not followed inward, because they may form a loop.
  const inner = Object.entries(schema.properties ?? schema.items?.properties ?? {});
  const nested = inner.flatMap(([name, child]) => undescribed(`${path}.${name}`, child, root));
  return unwrapSchema(schema, root).description?.trim() ? nested : [path, ...nested];
}

/** Judges the definition as it is sent, so what the package mends on the way is not reported. */
function* providerLimits(skill: SkillSpec): Generator<Problem> {
  if (aliasOf(skill.name) !== skill.name) {
    const message = `The name cannot be sent to a provider, so models see ${aliasOf(skill.name)}.`;
    yield { rule: "provider-name", message, fix: "Start with a letter, and use up to 64 letters, digits, - and _." };
  }
  const rule = "provider-limit";
  const { length } = skill.description;
  if (length > LONGEST_DESCRIPTION) {
    const message = `The description has ${length} characters; Azure OpenAI takes ${LONGEST_DESCRIPTION}.`;
    yield { rule, message, fix: "Shorten it, and move the rest to when_to_use and the parameters' descriptions." };
  }
  const sent = definitionOf(skill).function.parameters as JsonSchema;
  const refused = Object.keys(sent.properties ?? {}).filter((name) => !PARAMETER_NAME.test(name));
  if (refused.length > 0) {
    const message = `Anthropic refuses the parameter names ${refused.join(", ")}.`;
    yield { rule, message, fix: "Use up to 64 letters, digits, dots, - and _." };
  }
  let enumValues = 0;
  mapSchema(sent, (node) => {
    enumValues += node.enum?.length ?? 0;
    return node;
  });
  if (enumValues > MOST_ENUM_VALUES) {
    const message = `Its enums hold ${enumValues} values; OpenAI's strict mode takes ${MOST_ENUM_VALUES}.`;
    yield { rule, message, fix: "Take a string, and look it up with the parameter's resolve." };
  }
}
