import { fileURLToPath } from "node:url";
import { createSkillLibrary, loadSkills, localEmbeddings } from "skillgraph";
import { evaluate, lintSkills, readCases } from "skillgraph/eval";
import { expect, it } from "vitest";

const skills = await loadSkills(new URL("../skills", import.meta.url));
const cases = await readCases(fileURLToPath(new URL("../examples/cases.jsonl", import.meta.url)));
const plain = (text: string) => text.toLowerCase().replace(/[\s\p{P}]/gu, "");

it("has cases that are a fair test of the example library", async () => {
  const library = await createSkillLibrary({ skills });
  const specs = library.registry.all();
  const examples = new Set(specs.flatMap(({ examples = [] }) => examples.map(plain)));
  const tagged = (...tags: string[]) => cases.filter((each) => each.tags?.some((tag) => tags.includes(tag))).length;

  expect(new Set(cases.map(({ input }) => input)).size).toBeGreaterThanOrEqual(200);
  expect(tagged("vague", "elliptical", "cross-skill") / cases.length).toBeGreaterThanOrEqual(0.3);
  expect(cases.map(({ input }) => input).filter((input) => examples.has(plain(input)))).toEqual([]);
  const untested = specs.filter(
    ({ name, gateway }) => !gateway && !cases.some(({ expected }) => expected.includes(name)),
  );
  expect(untested.map(({ name }) => name)).toEqual([]);
  for (const { expected, args = [] } of cases) {
    for (const [at, wanted] of [args].flat().entries()) {
      const params = Object.keys(library.get(expected[at] ?? "")?.parameters.properties ?? {});
      expect(params).toEqual(expect.arrayContaining(Object.keys(wanted)));
    }
  }
});

it("ranks the right skill first 80% of the time, and in the top five 95%, with local embeddings", async () => {
  const library = await createSkillLibrary({ skills, embeddings: localEmbeddings(), embedTimeoutMs: 120_000 });
  const { top1, recallAt5, results } = await evaluate({ library, cases });
  expect(results.filter(({ degraded }) => degraded)).toHaveLength(0);
  expect(top1).toBeGreaterThanOrEqual(0.8);
  expect(recallAt5).toBeGreaterThanOrEqual(0.95);
}, 300_000);

it("has no lint findings", async () => {
  expect((await lintSkills(skills)).findings).toEqual([]);
});
