import type { SkillLibrary } from "../../library/skill-library.js";
import { tokensOf as tokensOfSkill } from "../../retrievers/choose-offer.js";
import { type Case, conversationOf, keyOf } from "../cases/case.js";
import { standInFor } from "../stand-in.js";
import type { CaseResult } from "./eval-report.js";
import { shareFound } from "./summarize-results.js";

/** Takes a case from `fitCases`. */
export async function scoreRetrieval(library: SkillLibrary, testCase: Case): Promise<CaseResult> {
  const { input, history, expected, tags = [], user, offered: among } = testCase;
  const selection = await library.select(conversationOf(testCase), { user, among });
  const ranking = selection.ranking.slice(0, 5).map(({ name }) => name);
  const offered = selection.skills.map(({ name }) => name);
  const targets = [...new Set(expected.map((name) => standInFor(library, name)))];
  const isScored = targets.length > 0;
  const [only, ...others] = expected;
  const expectsChild = only !== undefined && others.length === 0 && targets[0] !== only;
  return {
    key: keyOf(testCase),
    input,
    history,
    expected,
    tags,
    targets,
    ranking,
    offered,
    top1: isScored ? targets.some((name) => name === ranking[0]) : null,
    recallAt5: isScored ? shareFound(targets, ranking) : null,
    child: expectsChild ? await firstChild(library, only, testCase) : undefined,
    tokens: tokensOf(library, offered),
    degraded: selection.degraded,
  };
}

/** Which of `child` and its siblings their gateway puts first with no model. */
async function firstChild(library: SkillLibrary, child: string, { input, user }: Case): Promise<string> {
  const gateway = library.registry.gatewayOf(child)?.gateway;
  const ruled = await gateway?.route?.(input, { user });
  if (ruled) return ruled;
  const { ranking } = await library.select(input, { user, among: gateway?.children.map(({ name }) => name) });
  return ranking[0]?.name ?? "";
}

export function tokensOf(library: SkillLibrary, names: readonly string[]): number {
  const skills = names.flatMap((name) => library.get(name) ?? []);
  return skills.reduce((sum, skill) => sum + tokensOfSkill(skill), 0);
}
