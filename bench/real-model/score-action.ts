import type { JsonObject, SkillLibrary } from "skillgraph";
import type { Case } from "skillgraph/eval";
import { judgeChoice } from "../../src/eval/evaluate/judge-choice.js";
import type { Action } from "./first-action.js";

/** What one turn adds to each column. The case names its skill as the library does. */
export async function scoreAction(library: SkillLibrary, testCase: Case, action: Action) {
  const { ran, questions, tokens, modelCalls, error } = action;
  const { verdict, wrongArgs = [] } = await judgeChoice(library, testCase, {
    calls: ran,
    tokens: { input: tokens, output: 0 },
  });
  const gold = ([testCase.args].flat()[0] ?? {}) as JsonObject;
  const said = JSON.stringify([testCase.history, testCase.input]).toLowerCase();
  const wrongValues = wrongArgs.flatMap((param) => ran.flatMap(({ args }) => args[param] ?? []));
  const isRight = verdict === "right" && questions.length === 0 && !error;
  const askedRightSkill = questions.some(({ skill }) => testCase.expected.includes(skill));
  const isNeedless = questions.some(({ param = "" }) => !askedRightSkill || gold[param] !== null);
  return {
    rightSkill: Number(isRight || askedRightSkill),
    rightArguments: Number((isRight && wrongArgs.length === 0) || (askedRightSkill && !isNeedless)),
    wrongCalls: Number(verdict === "wrong-call" || wrongValues.length > 0),
    wrongSkillRan: Number(verdict === "wrong-call"),
    // Judged by the case's label and the user's text alone, and not by the check that is being measured.
    inventedRan: Number(wrongValues.some((value) => !said.includes(String(value).toLowerCase()))),
    needlessQuestions: Number(isNeedless),
    noAction: Number(ran.length + questions.length === 0 && testCase.expected.length > 0),
    errors: Number(error !== undefined),
    promptTokens: tokens,
    modelCalls,
  };
}
