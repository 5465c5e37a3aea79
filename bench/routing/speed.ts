import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import { createSkillLibrary } from "skillgraph";
import { type CaseRow, conversationOf, type ToolRow, toSkills } from "../datasets.js";
import { toolpick } from "./peers.js";

const SIZES = [12_500, 50_000];
const TIMED_CASES = 300;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function heapMb(): number {
  collectGarbage();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 2 ** 20;
}

/** CPU time for each case, on cases that the warm-up did not see, so that no cache of ours answers them. */
async function time(cases: CaseRow[], run: (row: CaseRow) => Promise<unknown>): Promise<number> {
  const timed = cases.slice(-TIMED_CASES);
  for (const row of cases.slice(0, Math.min(TIMED_CASES, cases.length - timed.length))) await run(row);
  const start = cpuMs();
  for (const row of timed) await run(row);
  return (cpuMs() - start) / timed.length;
}

/** A larger catalog. Each added skill joins two real ones, and its vector is the sum of theirs, to save embedding it. */
async function enlarge(tools: ToolRow[], size: number, real: EmbeddingsInterface) {
  const at = (index: number) => tools[index % tools.length] as ToolRow;
  const partner = (index: number) => (index * 31 + Math.floor(index / tools.length) * 997) % tools.length;
  const vectors = await real.embedDocuments(tools.map(({ name, description }) => `${name}: ${description}`));
  const made = (index: number) =>
    vectors[index % tools.length]?.map((value, axis) => value + (vectors[partner(index)]?.[axis] ?? 0)) ?? [];
  const catalog = Array.from({ length: size }, (_, index) =>
    index < tools.length
      ? at(index)
      : {
          ...at(index),
          name: `${at(index).name}_copy${index}`,
          description: `${at(index).description}. ${at(partner(index)).description}`,
        },
  );
  const embeddings: EmbeddingsInterface = {
    embedQuery: (text) => real.embedQuery(text),
    embedDocuments: (texts) =>
      Promise.all(
        texts.map((text) => {
          const index = text.match(/ copy(\d+):/)?.[1];
          return index ? made(Number(index)) : real.embedQuery(text);
        }),
      ),
  };
  return { catalog, embeddings };
}

/** Rows for a table: toolpick on the catalog, and then skillgraph on it and on larger ones. */
export async function measureSpeed(tools: ToolRow[], cases: CaseRow[], real: EmbeddingsInterface) {
  const rows = [];
  for (const mode of ["keywords", "vectors"]) {
    const search = await toolpick(tools, mode === "vectors" ? real : undefined);
    const peerMs = await time(cases, ({ input }) => search(input));
    for (const size of [tools.length, ...SIZES]) {
      const { catalog, embeddings } = await enlarge(tools, size, real);
      const skills = toSkills(catalog);
      const [heapBefore, start] = [heapMb(), cpuMs()];
      const library = await createSkillLibrary({ skills, embeddings: mode === "vectors" ? embeddings : undefined });
      const [buildMs, heap] = [cpuMs() - start, heapMb() - heapBefore];
      const selectMs = await time(cases, (row) => library.select(conversationOf(row)));
      rows.push({ mode, size, buildMs, heapMb: heap, selectMs, peerMs });
    }
  }
  return rows;
}
