import type { SkillLibrary } from "skillgraph";
import { type CaseRow, conversationOf } from "../datasets.js";
import { PEER_INPUTS, type Search } from "./peers.js";

/** Shares from 0 to 1, over the cases that expect a skill. */
export interface Accuracy {
  top1: number;
  recall: number;
  /** On the cases at odd positions, counting from 0, which no constant was tuned on. */
  heldOutTop1: number;
  heldOutRecall: number;
}

export interface Measures extends Accuracy {
  offered: number;
  offeredRecall: number;
  noneInScope: number;
  /** NaN where the set has no case that its whole catalog fails to fit. */
  noneOutOfScope: number;
  contested: number;
}

export const mean = (values: readonly (number | boolean)[]) =>
  values.reduce<number>((sum, value) => sum + Number(value), 0) / values.length;

const recallOf = ({ expected }: CaseRow, names: readonly string[]) =>
  mean(expected.map((name) => names.includes(name)));

/** Runs every case that expects a skill. */
async function answer<Answer>(
  cases: CaseRow[],
  ask: (row: CaseRow) => Promise<Answer>,
  namesOf: (answer: Answer) => string[],
) {
  const results = [];
  for (const [at, row] of cases.entries()) {
    if (row.expected.length > 0) results.push({ row, isHeldOut: at % 2 === 1, answer: await ask(row) });
  }
  const hits = results.map(({ row, isHeldOut, answer }) => {
    const best = namesOf(answer).slice(0, 5);
    return { isHeldOut, first: row.expected.includes(best[0] ?? ""), recall: recallOf(row, best) };
  });
  const heldOut = hits.filter(({ isHeldOut }) => isHeldOut);
  const accuracy: Accuracy = {
    top1: mean(hits.map(({ first }) => first)),
    recall: mean(hits.map(({ recall }) => recall)),
    heldOutTop1: mean(heldOut.map(({ first }) => first)),
    heldOutRecall: mean(heldOut.map(({ recall }) => recall)),
  };
  return { accuracy, results };
}

export async function measureLibrary(library: SkillLibrary, cases: CaseRow[]): Promise<Measures> {
  const select = (row: CaseRow) => library.select(conversationOf(row));
  const { accuracy, results } = await answer(cases, select, ({ ranking }) => ranking.map(({ name }) => name));
  const abstained: boolean[] = [];
  for (const row of cases)
    if (row.expected.length === 0 && !row.offered) abstained.push((await select(row)).skills.length === 0);
  if (results.some(({ answer }) => answer.degraded))
    throw new Error("The embedder failed, so the figures would mislead.");
  return {
    ...accuracy,
    offered: mean(results.map(({ answer }) => answer.skills.length)),
    offeredRecall: mean(
      results.map(({ row, answer }) =>
        recallOf(
          row,
          answer.skills.map(({ name }) => name),
        ),
      ),
    ),
    noneInScope: mean(results.map(({ answer }) => answer.skills.length === 0)),
    noneOutOfScope: mean(abstained),
    contested: mean(results.map(({ answer }) => answer.contested ?? false)),
  };
}

/** The better of the last message and the last three. */
export async function measurePeer(search: Search, cases: CaseRow[]): Promise<Accuracy> {
  // Without history the two inputs are the same text, and the slowest peer takes 20 ms for each.
  const known = new Map<string, string[]>();
  const searchOnce = async (text: string) => known.set(text, known.get(text) ?? (await search(text))).get(text) ?? [];
  const runs: Accuracy[] = [];
  for (const inputOf of PEER_INPUTS)
    runs.push(
      (
        await answer(
          cases,
          (row) => searchOnce(inputOf(row)),
          (names) => names,
        )
      ).accuracy,
    );
  return runs.reduce((a, b) => (b.recall > a.recall ? b : a));
}
