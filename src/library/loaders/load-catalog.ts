import { z } from "zod/v4";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { defineSkill } from "../../tools/define-skill.js";
import { isObject } from "../../tools/json.js";
import { settingsFromAnnotations } from "../../tools/mcp-settings.js";
import { SkillError } from "../../tools/run/skill-error.js";
import { fold } from "../../tools/spelling.js";
import { MB } from "./files/read-text.js";
import { lineOfJsonError, type Path, parseJson, type SourceDocument, toStrictJson } from "./files/source-document.js";
import { readFormat } from "./formats/read-format.js";
import { joinProse, jsonSchema, plainKeys, word } from "./formats/settings-format.js";
import { type LoadProblem, messageOf } from "./load-error.js";
import { defineAt, openText } from "./load-file.js";

const MAX_BYTES = 200 * MB;
const WRAPPERS = ["function", "result", "tools", "functions", "skills"];

/** Loose, because providers and servers add keys of their own. */
const entryFormat = z
  .looseObject({
    name: word,
    ...plainKeys,
    parameters: jsonSchema,
    inputSchema: jsonSchema,
    schema: jsonSchema,
    params: jsonSchema,
    annotations: jsonSchema,
  })
  .partial()
  .required({ name: true });

/** Tool definitions with no code, for evaluation and linting. */
export function loadCatalog(file: string, problems: LoadProblem[]): AnyTool[] {
  const text = openText(file, problems, MAX_BYTES);
  if (text === undefined) return [];
  const skills = parseCatalog(text, file, problems).flatMap((document) => readEntries(document.value, [], document));
  if (skills.length + problems.length === 0) problems.push({ file, message: "The catalog holds no tools." });
  return skills;
}

function parseCatalog(text: string, file: string, problems: LoadProblem[]): SourceDocument[] {
  const strict = toStrictJson(text);
  const lines = strict.split("\n");
  const filled = lines.filter((line) => line.trim() !== "");
  const report = (line: number, error: unknown) => {
    const cause = messageOf(error).replace(/ in JSON at position.*|, (\.\.\.)?".*/s, "");
    problems.push({ file, line, message: `Invalid JSON: ${cause}.` });
    return [];
  };
  // The content decides, because either form is often saved under the other's extension.
  const [first = "{}", second = ""] = filled.slice(0, 2).map((line) => line.trim());
  const isLines = first.startsWith("{") && (first.endsWith("}") || (second.startsWith("{") && !first.endsWith("[")));
  if (!isLines) {
    try {
      return [parseJson(strict, file, problems)];
    } catch (error) {
      return report(lineOfJsonError(strict, error), error);
    }
  }
  return lines.flatMap((line, at) => {
    try {
      return line.trim() === "" ? [] : [parseJson(line.trim(), file, problems, at + 1)];
    } catch (error) {
      return report(at + 1, error);
    }
  });
}

function readEntries(value: unknown, path: Path, document: SourceDocument, outer = {}): AnyTool[] {
  if (Array.isArray(value)) return value.flatMap((item, at) => readEntries(item, [...path, at], document));
  if (isObject(value)) {
    const keys = Object.keys(value);
    const wrapper = keys.find((key) => WRAPPERS.includes(fold(key)) && typeof value[key] === "object");
    if (wrapper && (Array.isArray(value[wrapper]) || !keys.some((key) => fold(key) === "name"))) {
      // Settings may stand beside OpenAI's "function".
      const { [wrapper]: inner, ...beside } = value;
      return readEntries(inner, [...path, wrapper], document, fold(wrapper) === "function" ? beside : {});
    }
  }
  const entry = readFormat(entryFormat, document, { value: isObject(value) ? { ...outer, ...value } : value, path });
  const { name, parameters, inputSchema, schema, params, annotations, ...settings } = entry;
  if (params) document.report([...path, "params"], 'In a catalog, put the JSON Schema under "parameters".');
  if (name === undefined) return [];
  const skill = defineAt(document, path, () =>
    defineSkill({
      ...settingsFromAnnotations(annotations),
      ...joinProse(settings),
      name,
      schema: parameters ?? inputSchema ?? schema,
      run: () => {
        throw new SkillError(`"${name}" comes from a catalog, which describes it but has no code to run.`, {
          noEffect: true,
        });
      },
    }),
  );
  return skill ? [skill] : [];
}
