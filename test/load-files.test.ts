import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { createSkillLibrary, loadSkills } from "skillgraph";
import { describe, expect, it } from "vitest";
import { chat, chores } from "./support/chat.js";
import { loadProblems } from "./support/load-problems.js";
import { lastContent } from "./support/scripted-model.js";
import { writeFiles } from "./support/write-files.js";

const load = (name: string, content: string) => loadSkills(join(writeFiles({ [name]: content }), name));

describe("an Agent Skills folder", () => {
  const SKILL = `---
name: pdf-forms
description: Fills in PDF forms.
license: MIT
allowed-tools: Bash(python:*) Read
metadata: { author: docs-team }
argument-hint: a path
---
Flatten each AcroForm first. See references/fields.md.

---
The end.`;
  const folder = () =>
    writeFiles({
      "pdf-forms/SKILL.md": SKILL,
      "pdf-forms/references/fields.md": "Field names are case-sensitive.",
      "pdf-forms/scripts/handler.js": "throw new Error('ran');",
      "pdf-forms/.env": "PRIVATE",
      "pdf-forms-notes/private.txt": "PRIVATE",
    });

  it("is found by its body, which the model sees only after choosing it", async () => {
    const skills = [...chores(), ...(await loadSkills(folder()))];
    const { say, requests } = await chat(skills, [
      { call: "pdf-forms" },
      { call: "pdf-forms", args: { file: "references/fields.md" } },
      "Done.",
    ]);
    await say("flatten this acroform");
    expect(JSON.stringify(requests[0])).not.toContain("Flatten each");
    expect(lastContent(requests[1])).toMatch(/^Flatten each.*The end\..*fields.md\nscripts\/handler.js$/s);
    expect(lastContent(requests[2])).toBe("Field names are case-sensitive.");
  });

  it("reads nothing hidden or outside the folder, and shows scripts without running them", async () => {
    const root = folder();
    const outside = join(root, "pdf-forms-notes/private.txt");
    symlinkSync(outside, join(root, "pdf-forms/link.txt"));
    const [skill] = await loadSkills(root);
    const read = (file?: string) => skill?.invoke((file ? { file } : {}) as never);
    for (const file of [
      outside,
      "../pdf-forms-notes/private.txt",
      "..\\pdf-forms-notes\\private.txt",
      "link.txt",
      ".env",
    ]) {
      await expect(read(file)).rejects.toThrow("has no file");
    }
    expect(await read()).not.toMatch(/link\.txt|\.env/);
    expect(await read("scripts/handler.js")).toBe("throw new Error('ran');");
  });

  it("loads the same with a BOM, CRLF, a blank first line and a lower-case name", async () => {
    const [clean] = await load("SKILL.md", SKILL);
    const [saved] = await load("skill.md", `\uFEFF\n${SKILL.replace("name:", "Name:")}`.replaceAll("\n", "\r\n"));
    expect(saved?.name).toBe("pdf-forms");
    expect(await saved?.invoke({} as never)).toBe(await clean?.invoke({} as never));
  });

  it("reports limits and slips at their lines", async () => {
    const problems = await loadProblems({
      "a/SKILL.md": `\n---\nname: ${"a".repeat(65)}\ndescription: ${"长".repeat(1025)}\nalowed-tools: Read\n---\n`,
      "b/SKILL.md": "# No front matter",
      "c/SKILL.md": `---\nname: ${"c".repeat(64)}\ndescription: ${"😀".repeat(1024)}\n---`,
    });
    expect(problems).toEqual([
      expect.stringMatching(/^a\/SKILL.md:3 .*65.*64/),
      expect.stringMatching(/^a\/SKILL.md:4 .*1025.*1024/),
      expect.stringMatching(/^a\/SKILL.md:5 .*Did you mean "allowed/),
      expect.stringMatching(/^b\/SKILL.md:1 Start with/),
    ]);
  });
});

describe("a catalog", () => {
  const parameters = { type: "object", properties: { city: { type: "string" } } };
  const plain = { name: "get weather", description: "See https://example.com, #1 /* really */,]", parameters };
  const extra = { title: "Weather", outputSchema: parameters, icons: [], execution: {}, _meta: {} };
  const mcp = { name: plain.name, description: plain.description, inputSchema: parameters, ...extra };
  const pretty = (value: unknown) => JSON.stringify(value, null, 2);

  it.each([
    ["lines", "a.jsonl", `\uFEFF# tools\r\n\r\n${JSON.stringify(plain)}\r\n// end\r\n`],
    ["OpenAI's chat shape", "a.json", pretty([{ type: "function", function: { ...plain, strict: true } }])],
    ["OpenAI's responses shape", "a.JSON", JSON.stringify({ tools: [{ type: "function", ...plain }] })],
    ["an MCP response", "a.json", pretty({ jsonrpc: "2.0", id: 1, result: { tools: [mcp] } })],
    ["comments and a last comma", "a.json", `[ // ours\n${JSON.stringify(plain)},\n]`],
    ["a list saved as .jsonl", "a.jsonl", pretty([plain])],
  ])("loads from %s", async (_, name, content) => {
    expect((await createSkillLibrary({ skills: await load(name, content) })).get(plain.name)).toMatchObject(plain);
  });

  it("keeps any text as it is", async () => {
    await fc.assert(
      fc.asyncProperty(fc.string({ unit: fc.constantFrom(...'"\\/*#,]}\n\u2028 中') }), async (text) => {
        const description = `a${text}z`;
        expect(await load("a.json", pretty([{ name: "a", description }]))).toMatchObject([{ description }]);
      }),
      { seed: 6, numRuns: 50 },
    );
  });

  it("keeps domains and annotations, and says that it has no code", async () => {
    const [skill] = await load(
      "a.jsonl",
      JSON.stringify({ ...mcp, domain: "sky", annotations: { readOnlyHint: true } }),
    );
    expect(skill).toMatchObject({ domain: "sky", effect: "read" });
    await expect(skill?.invoke({} as never)).rejects.toThrow("no code");
  });

  it("reports every broken line", async () => {
    const lines = [
      '{"name":"a"}',
      '{"name":"b",',
      '{"name":"c","paramters":{}}',
      '{"description":"d"}',
      '{"name":"a"}',
    ];
    expect(await loadProblems({ "a.jsonl": lines.join("\n") }, "a.jsonl")).toEqual([
      expect.stringMatching(/^a.jsonl:2 Invalid JSON/),
      expect.stringMatching(/^a.jsonl:3 .*Did you mean "parameters"/),
      expect.stringMatching(/^a.jsonl:4 "name" is missing/),
      expect.stringMatching(/^a.jsonl:5 The name "a" is taken/),
    ]);
  });

  it.each([
    ['[\n{"name": "a"},\n{"name": oops}\n]', /^a.json:3 Invalid JSON/],
    ['[\n{"name": "a"}\n{"name": "b"}\n]', /^a.json:3 Invalid JSON/],
    ['[\n{"name": "a"},\n{"name": "b",\n"effect": "maybe"}\n]', /^a.json:4 "effect" cannot be/],
    ["[]", /no tools/],
  ])("finds the line in a JSON file (%#)", async (content, expected) => {
    expect(await loadProblems({ "a.json": content }, "a.json")).toEqual([expect.stringMatching(expected)]);
  });
});

describe("a module", () => {
  it("gives each exported skill once, with its domains", async () => {
    const skills = await load(
      "skills.ts",
      `import { defineGateway, defineSkill } from "skillgraph";
      const make = (name: string) => defineSkill({ name, domain: "money", effect: "read", run: () => name });
      export const child = make("child");
      export const one = make("one");
      export const domains = { money: { keywords: ["dosh"] } };
      export default [one, defineGateway({ name: "gate", skills: [child] })];`,
    );
    expect(skills.map(({ name }) => name).sort()).toEqual(["gate", "one"]);
    const library = await createSkillLibrary({ skills: [...chores(), ...skills] });
    expect(await library.select("dosh")).toMatchObject({ domains: ["money"], decidedBy: "rules" });
  });

  it("reports one that throws or exports nothing", async () => {
    expect(await loadProblems({ "a.mjs": '\nthrow new Error("No key.");' }, "a.mjs")).toEqual(["a.mjs:2 No key."]);
    expect(await loadProblems({ "a.mjs": "export const a = 1;" }, "a.mjs")).toEqual([
      expect.stringContaining("exports no skill"),
    ]);
  });
});
