import type { SkillLibrary } from "../../library/skill-library.js";
import type { CaseResult, Confusion } from "../evaluate/eval-report.js";
import { confusionsOf } from "../evaluate/summarize-results.js";
import { standInFor } from "../stand-in.js";
import type { ConfirmedRequest } from "./confirmed-requests.js";

const MOST_CONFUSED = 0.1;
/** One slip in five requests is 20%, and is still only one slip. */
const FEWEST_TIMES = 2;

export interface Proposal extends Confusion {
  /** A gateway when each is taken for the other, and otherwise a boundary on the one that intrudes. */
  kind: "when_not_to_use" | "gateway";
  advice: string;
}

/** `results` are in the order of `requests`. Where a trace shows what was really called, that counts as the pick. */
export function proposeBoundaries(
  library: SkillLibrary,
  requests: readonly ConfirmedRequest[],
  results: readonly CaseResult[],
): Proposal[] {
  const picks = results.map((result, at) => {
    const called = requests[at]?.called?.filter((name) => library.get(name)).map((name) => standInFor(library, name));
    if (!called?.length) return result;
    return { ...result, ranking: called, top1: called.some((name) => result.targets.includes(name)) };
  });
  const often = confusionsOf(picks).filter(({ share, count }) => share > MOST_CONFUSED && count >= FEWEST_TIMES);
  return often.flatMap((pair, at): Proposal[] => {
    const { expected, got } = pair;
    const reverse = often.findIndex((other) => other.expected === got && other.got === expected);
    if (reverse < 0) {
      const rival = library.get(expected);
      const boundary = JSON.stringify(rival?.whenToUse || rival?.description || pair.example);
      return [{ ...pair, kind: "when_not_to_use", advice: `Add to ${got}: when_not_to_use: ${boundary}` }];
    }
    const advice = `Put ${expected} and ${got} behind one gateway: each is taken for the other.`;
    return reverse > at ? [{ ...pair, kind: "gateway", advice }] : [];
  });
}
