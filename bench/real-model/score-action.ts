import type { Json, JsonObject, SkillLibrary } from "skillgraph";
import type { Case } from "skillgraph/eval";
import { judgeChoice } from "../../src/eval/evaluate/judge-choice.js";
import { kindOf } from "../../src/tools/check/kind-of.js";
import { paramAt } from "../../src/tools/check/param.js";
import type { Action } from "./first-action.js";

/** What one turn adds to each column. The case names its skill as the library does. */
export async function scoreAction(library: SkillLibrary, testCase: Case, action: Action) {
  const { ran, questions, tokens, modelCalls, error, day } = action;
  const { verdict, wrongArgs = [] } = await judgeChoice(library, testCase, {
    calls: ran,
    tokens: { input: tokens, output: 0 },
  });
  const gold = ([testCase.args].flat()[0] ?? {}) as JsonObject;
  const said = [...(testCase.history ?? []).map(({ content }) => content), testCase.input].join("\n");

  /** Judged by the label and by plain containment, and not by the tracing that is being measured. */
  async function isInvented(name: string, key: string, value: Json): Promise<boolean> {
    const skill = library.get(name);
    const isLabelledRight =
      testCase.expected.includes(name) && key in gold && ran.length > 0 && !wrongArgs.includes(key);
    if (!skill || isLabelledRight || value === null) return false;
    const param = paramAt(skill, [key]);
    if (["prose", "flag"].includes(kindOf(param, value)) || String(param.schema.default) === String(value))
      return false;
    if ([value].flat().every((item) => said.toLowerCase().includes(String(item).toLowerCase()))) return false;
    if (value === day && /\btoday\b|今天/i.test(said)) return false;
    const idsIn = async (text: string) =>
      ((await param.settings.resolve?.(text, {})) ?? []).map((match) => match.value);
    const named = await idsIn(said);
    return !(await idsIn(String(value))).some((id) => named.includes(id));
  }

  let inventedRan = false;
  for (const { skill, args } of ran)
    for (const [key, value] of Object.entries(args)) inventedRan ||= await isInvented(skill, key, value);

  // A question is needed for a value that the label says is missing, or an unlabelled one that the model made up.
  let isNeedless = false;
  for (const { skill, param = "", guess } of questions) {
    const [key = ""] = param.split(".");
    const isNeeded = key in gold ? gold[key] === null : guess !== undefined && (await isInvented(skill, key, guess));
    isNeedless ||= !testCase.expected.includes(skill) || !isNeeded;
  }

  const isRight = verdict === "right" && questions.length === 0 && !error;
  const ranWrongValue = inventedRan || wrongArgs.some((key) => ran.some(({ args }) => key in args));
  return {
    rightSkill: Number(isRight || questions.some(({ skill }) => testCase.expected.includes(skill))),
    rightArguments: Number(isRight && wrongArgs.length === 0 && !inventedRan),
    wrongCalls: Number(verdict === "wrong-call" || ranWrongValue),
    inventedRan: Number(inventedRan),
    neededQuestions: Number(questions.length > 0 && !isNeedless),
    needlessQuestions: Number(isNeedless),
    noAction: Number(ran.length + questions.length === 0 && testCase.expected.length > 0),
    errors: Number(error !== undefined),
    promptTokens: tokens,
    modelCalls,
  };
}
