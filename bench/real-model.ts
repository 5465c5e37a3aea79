// A real model's first action on each case, through our graph, with all tools bound, and with LangChain's selector.
import { appendFileSync, existsSync } from "node:fs";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { createSkillLibrary, type JsonObject, loadSkills, type SkillSpec } from "skillgraph";
import { type Case, readCases } from "skillgraph/eval";
import { draw } from "../src/eval/draw.js";
import { type CaseRow, readLines, readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";
import { modelFromEnvironment } from "./real-model/connect.js";
import { type Action, firstAction, libraryOf, SYSTEMS, safeName } from "./real-model/first-action.js";
import { scoreAction } from "./real-model/score-action.js";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    cases: { type: "string", default: "50" },
    // Our prompts were written with the transcripts of the first cases in view.
    skip: { type: "string", default: "125" },
    sizes: { type: "string", default: "5,30,100" },
    sets: { type: "string", default: "example,bfcl" },
    systems: { type: "string", default: SYSTEMS.join() },
    transcripts: { type: "string" },
  },
});
const [folder = ""] = positionals;
setsIn(folder);
const { model } = modelFromEnvironment();

/** Turns that are already in the transcripts are scored again and not run again, so a long run can be resumed. */
const finished: { key: object; action: Action }[] =
  flags.transcripts && existsSync(flags.transcripts) ? readLines(flags.transcripts) : [];

const specsOf = async (skills: Parameters<typeof createSkillLibrary>[0]["skills"]) =>
  (await createSkillLibrary({ skills })).registry.all().filter(({ gateway }) => !gateway);
const shuffled = <Item>(items: Item[], keyOf: (item: Item) => string) =>
  items.toSorted((a, b) => draw(keyOf(a)) - draw(keyOf(b)));

/** Single requests for one call, with no year in the label that the request leaves unsaid. */
function bfclCases(): Case[] {
  const single = readRows<CaseRow>(folder, "bfcl", "cases").filter(({ expected }) => expected.length === 1);
  const inputs = new Set(single.map(({ input }) => input));
  type CallRow = { messages: { content: string }[]; tool: string; args: JsonObject; verdict: string };
  return readRows<CallRow>(folder, "bfcl", "calls").flatMap(({ messages, tool, args, verdict }) => {
    const input = messages[0]?.content ?? "";
    const years = JSON.stringify(args).match(/\b20\d\d\b/g) ?? [];
    const isUsable = messages.length === 1 && inputs.has(input) && years.every((year) => input.includes(year));
    return verdict === "run" && isUsable ? { input, expected: [tool], args } : [];
  });
}

const example = await specsOf(await loadSkills("skills"));
const bfcl = await specsOf(toSkills(readRows<ToolRow>(folder, "bfcl", "tools")));
const SETS: Record<string, { specs: SkillSpec[]; cases: Case[] }> = {
  example: { specs: example, cases: await readCases("examples/cases.jsonl") },
  bfcl: { specs: bfcl, cases: bfclCases() },
};

/** The skills that the cases expect, filled up from the pool. */
function catalogFor(cases: Case[], pool: SkillSpec[], size: number): SkillSpec[] {
  const expected = pool.filter(({ name }) => cases.some((one) => one.expected.includes(name)));
  const byName = new Map<string, SkillSpec>();
  for (const spec of [...expected, ...pool])
    if (!byName.has(safeName(spec.name))) byName.set(safeName(spec.name), spec);
  return shuffled([...byName.values()].slice(0, size), ({ name }) => `place ${name}`);
}

const poolOf = (specs: SkillSpec[]) => [specs, bfcl].flatMap((skills) => shuffled(skills, ({ name }) => name));

const samples = flags.sets.split(",").map((set) => {
  const { specs = [], cases = [] } = SETS[set] ?? {};
  // Cases pinned to another day, or that need a prerequisite first, have no single right first action here.
  const isDirect = (skill: string) => specs.some(({ name, requires }) => name === skill && !requires);
  const usable = cases.filter(({ expected, now }) => expected.length <= 1 && !now && expected.every(isDirect));
  const sample = shuffled(usable, ({ input }) => input)
    .slice(Number(flags.skip))
    .slice(0, Number(flags.cases));
  return { set, pool: poolOf(specs), sample };
});
const allCases = samples.flatMap(({ sample }) => sample);

for (const size of flags.sizes.split(",").map(Number)) {
  // Cases share a catalog where it has room for them, which lets a server reuse its prompt cache.
  const shared = size >= example.length + allCases.length ? catalogFor(allCases, poolOf(example), size) : undefined;
  for (const { set, pool, sample } of samples) {
    const table: Record<string, Record<string, number>> = {};
    for (const system of flags.systems.split(",")) {
      const totals: Record<string, number> = {};
      for (const [at, testCase] of sample.entries()) {
        const neighbours = sample.slice(at - (at % size), at - (at % size) + size);
        const catalog = shared ?? catalogFor(neighbours, pool, size);
        const key = { model, set, size, system, input: testCase.input };
        const saved = finished.find((turn) => isDeepStrictEqual(turn.key, key));
        const action = saved?.action ?? (await firstAction(system, catalog, testCase));
        const labelled = { ...testCase, expected: testCase.expected.map(safeName) };
        const scores = await scoreAction(await libraryOf(catalog), labelled, action);
        for (const [column, score] of Object.entries(scores)) totals[column] = (totals[column] ?? 0) + score;
        if (flags.transcripts && !saved)
          appendFileSync(flags.transcripts, `${JSON.stringify({ key, label: labelled, action })}\n`);
      }
      table[system] = totals;
    }
    console.log(`\n${set}, ${size} skills, ${sample.length} cases, ${model}`);
    console.table(table);
  }
}
