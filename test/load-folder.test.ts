import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { Validator } from "@cfworker/json-schema";
import fc from "fast-check";
import { createSkillLibrary, loadSkills } from "skillgraph";
import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { editorSchemas } from "../schemas/editor-schemas.js";
import { chat, chores } from "./support/chat.js";
import { loadProblems } from "./support/load-problems.js";
import { ECHO, libraryOf, skill } from "./support/skill-folders.js";
import { writeFiles } from "./support/write-files.js";

const MANIFEST = `name: book-room
description: Books a room. 预订会议室
when_to_use: The user wants a room.
when_not_to_use: To cancel.
input: A room and its guests.
output: The booking.
version: 1.10
tags: [rooms]
params:
  - name: room
    type: string
    required: true
    enum: [007, Maple]
    question: Which room?
  - name: guests
    type: string[]
`;

const settingsOf = async (manifest: string | Uint8Array, name = "manifest.yaml") =>
  JSON.parse(JSON.stringify((await libraryOf({ [name]: manifest, "handler.js": ECHO })).get("book-room")));

describe("a manifest", () => {
  it("loads in the short form", async () => {
    expect(await settingsOf(MANIFEST)).toEqual({
      name: "book-room",
      description: "Books a room. 预订会议室\nOutput: The booking.",
      whenToUse: "The user wants a room.",
      whenNotToUse: "To cancel.",
      version: "1.10",
      tags: ["rooms"],
      effect: "write",
      params: { room: { question: "Which room?" } },
      parameters: {
        type: "object",
        description: "A room and its guests.",
        properties: {
          room: { type: "string", enum: ["007", "Maple"] },
          guests: { type: "array", items: { type: "string" } },
        },
        required: ["room"],
      },
    });
  });

  it.each(["schema", "params", "input"])("takes a JSON Schema under %s", async (key) => {
    const schema = { type: "object", properties: { Room_No: { type: "integer", minimum: 1 } }, required: ["Room_No"] };
    const library = await libraryOf(skill("a", `${key}: ${JSON.stringify(schema)}`));
    expect(library.get("a")?.parameters).toEqual(schema);
  });

  it("loads the same however it was saved", async () => {
    const clean = await settingsOf(MANIFEST);
    const edits: ((text: string) => string)[] = [
      (text) => text.replace(/^(\W*)(\w+):/gm, (_, lead, key) => `${lead}${key.toUpperCase()}:`),
      (text) => text.replace("when_to_use", "whenToUse").replace("when_not_to_use", "when-not-to-use"),
      (text) => text.replace("true", "Yes").replace(": string", ": String").replace("[rooms]", "rooms"),
      (text) => text.replaceAll("\n", "  \n\n# a comment\n"),
      (text) => `---\n${text}---\n`,
      (text) => text.replaceAll("\n", "\r\n"),
      (text) => `\uFEFF${text}`,
    ];
    await fc.assert(
      fc.asyncProperty(fc.subarray(edits), fc.constantFrom("manifest.yaml", "Manifest.YML"), async (chosen, name) => {
        expect(
          await settingsOf(
            chosen.reduce((text, edit) => edit(text), MANIFEST),
            name,
          ),
        ).toEqual(clean);
      }),
      { seed: 6, numRuns: 30 },
    );
    expect(await settingsOf(Buffer.from(`\uFEFF${MANIFEST}`, "utf16le"))).toEqual(clean);
  });

  it("reports every problem of every file at once, with its line", async () => {
    const problems = await loadProblems({
      ...skill("a", "aproval: true\neffect: raed\nparams:\n  - name: x\n    type: strnig\n    requried: true"),
      ...skill("b", "when_to_use: Do this: now\n"),
      ...skill("c", "roles:\ntimeout_ms: soon\ntags: a, b"),
      ...skill("d", "schema:\n  properties:\n    x:\n      type: str\n      secret: true"),
      ...skill("e", "reconcile: ./gone.ts#find\nparams:\n  - name: x\n  - name: x"),
      "f/manifest.yaml": "name: a\n",
      "g/handler.ts": ECHO,
      "h/manifest.yaml": Buffer.from([0x61, 0x3a, 0x20, 0xd6, 0xd0]),
    });
    expect(problems).toEqual(
      [
        /^a\/manifest.yaml:3 Unknown key "aproval". Did you mean "approval"\?/,
        /^a\/manifest.yaml:4 .*Did you mean "read"/,
        /^a\/manifest.yaml:7 .*Did you mean "string"/,
        /^a\/manifest.yaml:8 .*Did you mean "required"/,
        /^b\/manifest.yaml:3 Invalid YAML.*quotes/,
        /^c\/manifest.yaml:3 "roles" has no value/,
        /^c\/manifest.yaml:4 "timeout_ms" must be a whole number/,
        /^c\/manifest.yaml:5 "tags" must be a list/,
        /^d\/manifest.yaml:5 .*type "str"/,
        /^d\/manifest.yaml:7 "secret" .*under "params"/,
        /^e\/manifest.yaml:3 There is no file .\/gone.ts/,
        /^e\/manifest.yaml:6 "x" is listed twice/,
        /^f\/manifest.yaml:1 "description" is missing/,
        /^f\/manifest.yaml:1 There is no handler/,
        /^f\/manifest.yaml:1 The name "a" is taken by .*a\/manifest.yaml:1/,
        /^g: .*no manifest.yaml/,
        /^h\/manifest.yaml: .*Save it as UTF-8/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  it.each([
    ["approval：true", "full-width colon"],
    ["approval:\u00a0true", "no-break"],
    ["approval:true", "space after the colon"],
    ["tags: [会议，房间]", "Chinese comma"],
    ["params: [{ name: level, enum: [高、低] }]", "Chinese comma"],
    ["params: [{ name: a, description: Red, or green }]", "comma in quotes"],
    ["format_version: 2", "at most 1"],
  ])("names the slip in %s", async (line, cause) => {
    expect(await loadProblems(skill("a", `${line}\n`))).toEqual([expect.stringMatching(`:3 .*${cause}`)]);
  });

  it("refuses an empty folder, a missing path and a huge file", async () => {
    expect(await loadProblems({})).toEqual([expect.stringContaining("No manifest.yaml")]);
    expect(await loadProblems({}, "gone")).toEqual([expect.stringContaining("no such file")]);
    expect(await loadProblems(skill("a", "#".repeat(2 ** 20)))).toEqual([expect.stringContaining("1 MB")]);
  });
});

describe("a registry", () => {
  const files = {
    ...skill("balance", "effect: read"),
    ...skill("daily", "effect: read", 'export default () => "daily ran";'),
    ...skill("weekly", "effect: read", 'export default () => "weekly ran";'),
    "route.ts": 'export const pick = (): string => "weekly";',
  };

  it("brings its domains, rules, defaults and gateways through a spread", async () => {
    const registry = `domains:
  money: { keywords: [dosh], default_skill: balance, skills: [balance] }
gateways:
  - { name: report, description: Writes reports., skills: [daily, weekly], route: ./route.ts#pick }`;
    const loaded = await loadSkills(writeFiles({ ...files, "registry.yaml": registry }));
    expect(loaded.map(({ name }) => name)).toEqual(["balance", "report"]);
    const library = await createSkillLibrary({ skills: [...chores(), ...loaded] });
    expect(await library.select("any dosh?")).toMatchObject({
      domains: ["money"],
      decidedBy: "rules",
      skills: [{ name: "balance" }],
    });
    const { say } = await chat([], undefined, { library });
    expect((await say("write a daily report")).messages.at(-1)?.text).toBe("weekly ran");
  });

  it("reports names that it cannot find, and a default that writes", async () => {
    const registry = `domains:
  money:
    default_skill: pay
    keyword: [dosh]
gateways:
  report:
    description: Writes reports.
    skills:
      - daily
      - weakly`;
    expect(await loadProblems({ ...files, ...skill("pay"), "registry.yaml": registry })).toEqual([
      expect.stringMatching(/^registry.yaml:3 A default skill must be a read/),
      expect.stringMatching(/^registry.yaml:4 .*Did you mean "keywords"/),
      expect.stringMatching(/^registry.yaml:10 .*Did you mean "weekly"/),
    ]);
  });
});

describe("the schemas for editors", () => {
  const shipped = (name: string) => JSON.parse(readFileSync(`schemas/${name}.schema.json`, "utf8"));

  it("match the loader (run `npm run schemas` if not)", () => {
    expect({ "manifest.schema.json": shipped("manifest"), "registry.schema.json": shipped("registry") }).toEqual(
      editorSchemas,
    );
  });

  it("accept the example library and refuse a misspelt key", () => {
    const files = readdirSync("skills", { recursive: true, encoding: "utf8" }).filter((file) => file.endsWith(".yaml"));
    expect(files.length).toBeGreaterThan(40);
    for (const file of files) {
      const validator = new Validator(shipped(file.endsWith("registry.yaml") ? "registry" : "manifest"), "7");
      const value = parse(readFileSync(join("skills", file), "utf8"));
      expect(validator.validate(value).errors, file).toEqual([]);
      expect(validator.validate({ ...value, aproval: true }).valid).toBe(false);
    }
  });
});

describe("the examples", () => {
  it.each([
    ["skill-folder", /^35 °C is 95 °F\.$/m],
    ["mcp", /^\d+ MB of memory$/m],
  ])("%s runs", async (name, expected) => {
    const { stdout } = await promisify(execFile)(process.execPath, ["--import", "tsx", `examples/${name}/main.ts`]);
    expect(stdout).toMatch(expected);
  });

  it.each([
    "skill-folder/main.ts",
    "skill-folder/skills/convert-temperature/manifest.yaml",
    "skill-folder/skills/convert-temperature/handler.ts",
    "mcp/main.ts",
  ])("%s is in the docs as it is", (file) => {
    expect(readFileSync("docs/loading.md", "utf8")).toContain(readFileSync(`examples/${file}`, "utf8"));
  });
});
