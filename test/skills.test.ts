import { ToolMessage } from "@langchain/core/messages";
import { DynamicStructuredTool, tool } from "@langchain/core/tools";
import { MemorySaver } from "@langchain/langgraph";
import fc from "fast-check";
import { createSkillLibrary, defineSkill, fetchOutput, SkillDefinitionError } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { chat } from "./support/chat.js";
import type { ChatRequest } from "./support/openai-server.js";
import { lastContent, toolNames } from "./support/scripted-model.js";

const asCall = (args: object) => ({ type: "tool_call" as const, id: "1", name: "any", args });
const run = () => "ran";

describe("a skill alone", () => {
  it("is a DynamicStructuredTool that returns a summary beside the raw output", async () => {
    const skill = defineSkill({
      name: "add",
      whenToUse: "For sums.",
      version: "2",
      schema: z.object({ a: z.number(), b: z.number().default(1) }),
      run: ({ a, b }) => ({ sum: a + b }),
      summarize: ({ sum }) => `Sum: ${sum}`,
      suggest: ({ sum }) => `That makes ${sum}.`,
    });
    expect(skill).toBeInstanceOf(DynamicStructuredTool);
    expect(skill).toMatchObject({ whenToUse: "For sums.", version: "2", effect: "write", description: "" });
    expect(await skill.invoke(asCall({ a: 2 }))).toMatchObject({
      content: "Sum: 3\nSuggested wording: That makes 3.",
      artifact: { sum: 3 },
    });
  });

  it("applies a JSON Schema's defaults, drops unknown keys and names a bad field", async () => {
    const schema = Object.freeze({
      type: "object",
      properties: { city: { type: "string" }, days: { type: "integer", default: 3 } },
    });
    const skill = defineSkill({ name: "forecast", schema, run: (args) => args });
    expect(await skill.invoke({ city: "Oslo", admin: true })).toBe('{"city":"Oslo","days":3}');
    await expect(skill.invoke({ city: {} })).rejects.toThrow(/city/);
  });

  it.each([z.object({ id: z.string() }), { type: "object", properties: { id: { type: "string" } } }])(
    "checks its outputSchema",
    async (outputSchema) => {
      await expect(defineSkill({ name: "bad", outputSchema, run: () => ({ id: 1 }) }).invoke({})).rejects.toThrow(
        /outputSchema.*id/,
      );
      expect(await defineSkill({ name: "good", outputSchema, run: () => ({ id: "a" }) }).invoke({})).toBe('{"id":"a"}');
    },
  );

  it("does not report finished work as failed when only its summary breaks", async () => {
    const skill = defineSkill({ name: "pay", run: () => ({ paid: true }), summarize: () => JSON.parse("{") });
    expect(await skill.invoke({})).toBe('{"paid":true}');
  });
});

describe("construction", () => {
  it.each([
    [z.string(), /must describe an object/],
    [z.object({ at: z.date() }), /z\.iso\.date/],
    [{ city: z.string() }, /z\.object/],
    [{ type: "object", properties: { a: { type: "float" } } }, /properties\/a.*number/],
    [{ type: "object", properties: { a: { $ref: "#/$defs/Gone" } } }, /\$defs/],
    [{ type: "object", properties: { a: { pattern: "(" } } }, /regular expression/],
    [{ type: "object", required: "a" }, /must be a list/],
  ])("refuses an unusable schema, naming the skill and the fix (%#)", (schema, fix) => {
    const define = () => defineSkill({ name: "broken", schema, run });
    expect(define).toThrow(SkillDefinitionError);
    expect(define).toThrow(/"broken"/);
    expect(define).toThrow(fix);
  });

  it("refuses a duplicate name, and an override for no skill", async () => {
    const skill = () => defineSkill({ name: "twin", run });
    await expect(createSkillLibrary({ skills: [skill(), skill()] })).rejects.toThrow(/"twin".*Rename/);
    await expect(createSkillLibrary({ skills: [skill()], overrides: { twine: {} } })).rejects.toThrow(/"twine"/);
  });

  it("understands the dialects that real servers send", async () => {
    const properties = {
      slug: { type: "string", pattern: "^[\\w\\_\\-]+$" },
      size: { type: "number", minimum: 0, exclusiveMinimum: true },
      note: { type: "string", nullable: true },
    };
    const skill = defineSkill({ name: "odd", schema: { type: "object", properties }, run });
    expect(await skill.invoke({ slug: "a_b-c", size: 1, note: null })).toBe("ran");
    await expect(skill.invoke({ slug: "a b" })).rejects.toThrow(/slug/);
    await expect(skill.invoke({ size: 0 })).rejects.toThrow(/size/);
  });
});

describe("names", () => {
  async function callEach(names: string[]) {
    const ran: string[] = [];
    const skills = names.map((name) => defineSkill({ name, run: () => ran.push(name) }));
    const callAll = (request: ChatRequest) => toolNames(request).map((call) => ({ call }));
    await (await chat(skills, [callAll, "Done."])).say("Run them all");
    return ran;
  }

  it("reaches skills whose names no provider accepts", async () => {
    const names = [
      "math.add",
      "math add",
      "math_add",
      "查询天气",
      "查询航班",
      `${"x".repeat(70)}1`,
      `${"x".repeat(70)}2`,
      "3d",
      "find_skills",
      "__proto__",
    ];
    expect((await callEach(names)).sort()).toEqual(names.toSorted());
  });

  it("reaches a skill of any name", async () => {
    const name = fc.string({ unit: "grapheme", minLength: 1, maxLength: 80 }).filter((text) => text.trim() !== "");
    const property = fc.asyncProperty(fc.uniqueArray(name, { minLength: 1, maxLength: 8 }), async (names) => {
      expect((await callEach(names)).sort()).toEqual(names.toSorted());
    });
    await fc.assert(property, { seed: 1, numRuns: 15 });
  });
});

describe("other people's tools", () => {
  it("keeps a tool's artifact, and transforms its arguments once", async () => {
    const schema = z.object({ csv: z.string().transform((text) => text.split(",")) });
    const split = tool(({ csv }) => [`${csv.length} parts`, csv], {
      name: "split",
      schema,
      responseFormat: "content_and_artifact",
    });
    const { messages } = await (await chat([split], [{ call: "split", args: { csv: "a,b" } }, "Done."])).say(
      "Split a,b",
    );
    expect(messages.find(ToolMessage.isInstance)).toMatchObject({ content: "2 parts", artifact: ["a", "b"] });
  });

  it("runs string tools, zod 3 tools, and arguments that look like a tool call", async () => {
    const shout = tool((text: string) => text.toUpperCase(), { name: "shout" });
    const log = tool(({ type }) => `logged ${type}`, { name: "log", schema: z3.object({ type: z3.string() }) });
    const calls = [
      { call: "shout", args: { input: "hey" } },
      { call: "log", args: { type: "tool_call" } },
    ];
    const { messages } = await (await chat([shout, log], [calls, "Done."])).say("Shout hey and log a tool_call");
    expect(messages.filter(ToolMessage.isInstance).map(({ content }) => content)).toEqual(["HEY", "logged tool_call"]);
  });
});

describe("a large result", () => {
  it("is shortened with its ids, says what is missing, and can be read on", async () => {
    const rows = Array.from({ length: 500 }, (_, at) => ({ body: "word ".repeat(100), id: `row-${at}` }));
    const list = defineSkill({ name: "list", effect: "read", run: () => ({ rows }) });
    const readOn = (request: ChatRequest) => ({
      call: "read_result",
      args: { ref: /ref \W*(\w+)/.exec(lastContent(request))?.[1], path: "rows", offset: 499 },
    });
    const checkpointer = new MemorySaver();
    const { say, requests } = await chat([list], [{ call: "list" }, readOn, "Done."], { checkpointer });
    const { messages } = await say("List the rows");

    expect(lastContent(requests[1]).length).toBeLessThan(4200);
    expect(lastContent(requests[1])).toMatch(/"id":"row-0".*more items of 500.*row-20/);
    expect(toolNames(requests[0])).not.toContain("read_result");
    expect(toolNames(requests[1])).toContain("read_result");
    expect(JSON.parse(lastContent(requests[2]))).toEqual({ items: [rows[499]], total: 500, nextOffset: null });
    const { artifact } = messages.find(ToolMessage.isInstance) ?? {};
    expect(await fetchOutput(artifact, checkpointer)).toEqual({ rows });
  });

  it("stays within its budget whatever its shape", async () => {
    const property = fc.asyncProperty(
      fc.jsonValue({ maxDepth: 3 }),
      fc.integer({ min: 1, max: 900 }),
      async (value, copies) => {
        const summary = await defineSkill({ name: "any", run: () => Array(copies).fill(value) }).invoke({});
        expect(summary.length).toBeLessThan(4100);
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 60 });
  });
});
