import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { definitionOf } from "../../graph/turn/tool-definitions.js";
import { fingerprint } from "../../tools/json.js";
import { classifyError } from "../../tools/run/classify-error.js";
import type { Case } from "../cases/case.js";
import { askForChoice, type PromptOptions } from "./ask-for-choice.js";
import { Backoff } from "./backoff.js";
import type { CaseResult, Choice, ModelReport } from "./eval-report.js";
import type { Journal } from "./journal.js";
import { judgeChoice } from "./judge-choice.js";
import { mapBounded, type Pace } from "./map-bounded.js";
import { summarizeChoices } from "./summarize-results.js";

/** A wrong key or a dead server fails every case, and there is no use in trying thousands. */
const MOST_FAILURES_IN_A_ROW = 8;

export interface ModelRun extends PromptOptions {
  name: string;
  model: BaseChatModel;
  journal: Journal;
  backoffMs: number;
  onWait?(waitMs: number, cause: string): void;
}

/** Puts each case to one model, with the skills that retrieval offered for it. */
export async function runModel(
  { name, model, journal, backoffMs, onWait, ...prompt }: ModelRun,
  cases: readonly Case[],
  results: readonly CaseResult[],
  pace: Pace,
): Promise<ModelReport> {
  const { library, systemPrompt, listSkills } = prompt;
  const wording = library.registry.all().map((skill) => [definitionOf(skill), skill.whenToUse, skill.whenNotToUse]);
  // A saved reply is used only while all that the model would be shown is the same.
  const setting = fingerprint([name, wording, systemPrompt, String(listSkills)]);
  const backoff = new Backoff(backoffMs, onWait);
  let failuresInARow = 0;

  const choices = await mapBounded(cases, pace, async (testCase, at): Promise<Choice> => {
    const { key = "", offered = [] } = results[at] ?? {};
    try {
      const reply = await journal.recall(fingerprint([setting, key, offered, testCase.now, testCase.user]), () =>
        backoff.run(() => askForChoice(model, testCase, offered, prompt)),
      );
      failuresInARow = 0;
      return await judgeChoice(library, testCase, reply);
    } catch (cause) {
      const error = classifyError(cause).message;
      if (++failuresInARow >= MOST_FAILURES_IN_A_ROW) {
        throw new Error(`Model ${name} failed ${failuresInARow} cases in a row, so the run stopped: ${error}`, {
          cause,
        });
      }
      return { key, verdict: "failed", calls: [], tokens: { input: 0, output: 0 }, error };
    }
  });
  return summarizeChoices(name, choices, results);
}
