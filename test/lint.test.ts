import { join } from "node:path";
import { defineGateway, defineSkill, type SkillSettings } from "skillgraph";
import { lintSkills } from "skillgraph/eval";
import { expect, it } from "vitest";
import { fileHolding } from "./support/shop.js";
import { skill as skillFolder } from "./support/skill-folders.js";
import { writeFiles } from "./support/write-files.js";

const skill = (name: string, settings: SkillSettings & { schema?: object } = {}) =>
  defineSkill({ name, description: "Books a meeting room.", whenToUse: "To reserve one.", run: () => "", ...settings });
const taking = (properties: object) => ({ schema: { type: "object", properties } });
const TEXT = { type: "string", description: "Some text" };
const rulesFor = async (...skills: ReturnType<typeof skill>[]) =>
  (await lintSkills(skills)).findings.map(({ rule }) => rule);

it.each<[string, SkillSettings & { schema?: object }, string[]]>([
  ["room-book-one", {}, []],
  ["room-book-one", { description: "预订一间会议室。" }, []],
  ["bookRoom", {}, ["naming"]],
  ["room.book", {}, ["provider-name", "naming"]],
  ["room-book-one", { description: " " }, ["empty-description"]],
  ["room-book-one", { description: "A helper that handles various things." }, ["vague-description"]],
  ["room-book-one", { description: "处理各种数据" }, ["vague-description"]],
  ["room-book-one", { description: "Books meeting rooms. ".repeat(60) }, ["provider-limit"]],
  ["room-book-one", { whenToUse: undefined }, ["no-trigger"]],
  [
    "room-book-one",
    taking({ guest: { ...TEXT, type: "object", properties: { name: { type: "string" } } } }),
    ["undescribed-parameter"],
  ],
  ["room-book-one", taking(Object.fromEntries([..."abcdef"].map((name) => [name, TEXT]))), ["too-many-parameters"]],
  ["room-book-one", { requires: ["room-list-free"] }, ["broken-reference"]],
  ["room-book-one", { whenNotToUse: "To look, use room-list-free." }, ["broken-reference"]],
])("judges %s with %j", async (name, settings, rules) => {
  expect(await rulesFor(skill(name, settings))).toEqual(rules);
});

it("reports twins until a boundary or a gateway parts them", async () => {
  const [first, second] = [skill("room-book-one"), skill("room-book-any")];
  expect(await rulesFor(first, second)).toEqual(["near-twins"]);
  expect(await rulesFor(first, skill("room-book-any", { whenNotToUse: "For a named room." }))).toEqual([]);
  const gateway = defineGateway({
    name: "room",
    description: "Books a meeting room.",
    examples: ["a room"],
    skills: [first, second],
  });
  expect((await lintSkills([gateway])).findings).toEqual([]);
});

it("reports a cycle once, with its path", async () => {
  const link = (name: string, next: string) => skill(name, { requires: [next], whenNotToUse: "Else." });
  const { findings } = await lintSkills([
    link("x-do-it", "a-do-it"),
    link("a-do-it", "b-do-it"),
    link("b-do-it", "a-do-it"),
  ]);
  expect(findings).toMatchObject([{ rule: "cycle", message: expect.stringContaining("a-do-it → b-do-it → a-do-it") }]);
});

it("gives a large family of twins one finding each, not one for every pair", async () => {
  const { findings } = await lintSkills(
    Array.from({ length: 300 }, (_, at) => skill(`room-book-${"_".repeat(at + 1)}`)),
  );
  expect(findings.filter(({ rule }) => rule === "near-twins")).toHaveLength(299);
  expect(findings.every(({ fix }) => fix.length > 0)).toBe(true);
});

it("reports a file that does not load, with its line", async () => {
  const file = fileHolding("tools.jsonl", '{"name":"a","description":"b"}\n{"name":');
  expect(await lintSkills(file)).toMatchObject({ errors: 1, findings: [{ rule: "load", file, line: 2 }] });
});

it("names the file of a skill that is behind a gateway", async () => {
  const registry = "gateways:\n  rooms: { description: Books meeting rooms., skills: [book] }";
  const folder = writeFiles({ ...skillFolder("book"), "registry.yaml": registry });
  const { findings } = await lintSkills(folder);
  expect(findings).toContainEqual(
    expect.objectContaining({ rule: "naming", skill: "book", file: join(folder, "book", "manifest.yaml"), line: 1 }),
  );
});
