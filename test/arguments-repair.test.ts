import fc from "fast-check";
import { defineSkill } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { askedOf, checker, holding } from "./support/check.js";

const read = { effect: "read" } as const;
const [number, integer, string] = [{ type: "number" }, { type: "integer" }, { type: "string" }];
const date = { type: "string", format: "date" };
const time = { type: "string", pattern: "^\\d\\d:\\d\\d$" };
const instant = { type: "string", format: "date-time" };
const priority = { enum: ["low", "urgent", "in_progress"] };
const repair = async (schema: object, x: unknown, more = {}) =>
  (
    await checker(holding("x", schema), {
      ...read,
      params: { x: { source: "model", synonyms: { urgent: ["asap", "紧急"] } } },
    })
  )({ x }, "Go", more);

describe("repair", () => {
  it.each([
    [number, "12.5", 12.5],
    [number, "-3", -3],
    [number, "1e3", 1000],
    [integer, "１２", 12],
    [integer, "thirty", 30],
    [integer, "两千五", 2500],
    [integer, "1.5万", 15000],
    [number, "1,250,000", 1250000],
    [number, "1,250.50", 1250.5],
    [{ type: "integer", description: "Length in minutes" }, "2 hours", 120],
    [{ type: "boolean" }, "False", false],
    [string, 42, "42"],
    [{ type: "array", items: integer }, '["1", 2]', [1, 2]],
    [{ type: "array", items: string }, "one", ["one"]],
    [holding("n", integer), '{"n": "3", "stray": 1}', { n: 3 }],
    [{ type: "array", items: holding("n", integer) }, { n: "3" }, [{ n: 3 }]],
    [holding("n", integer), { n: null }, {}],
    [holding("n", { type: ["integer", "null"] }), { n: null }, { n: null }],
    [holding("n", { type: "integer", default: 7 }), {}, { n: 7 }],
    [holding("page_size", integer), { pageSize: 5 }, { page_size: 5 }],
    [{ ...holding("n", integer), additionalProperties: string }, { more: "kept" }, { more: "kept" }],
    [{ allOf: [holding("a", integer), holding("b", integer)] }, { a: "1", b: 2, c: 3 }, { a: 1, b: 2 }],
    [
      {
        anyOf: [
          { ...holding("a", integer), required: ["a"] },
          { ...holding("b", integer), required: ["b"] },
        ],
      },
      { b: "2", c: 3 },
      { b: 2 },
    ],
    [{ type: "string", pattern: "^A-\\d+$" }, "Ａ-１０４２", "A-1042"],
    [priority, "URGENT", "urgent"],
    [priority, "In Progress", "in_progress"],
    [priority, "ASAP", "urgent"],
    [priority, "紧急", "urgent"],
    [{ enum: ["EUR", "USD"] }, "Euro", "EUR"],
    [date, "tomorrow", "2031-03-06"],
    [date, "the day after tomorrow", "2031-03-07"],
    [date, "next Friday", "2031-03-14"],
    [date, "two weeks from Friday", "2031-03-21"],
    [date, "下下周三", "2031-03-19"],
    [date, "一周后", "2031-03-12"],
    [time, "中午一点", "13:00"],
    [date, "Monday", "2031-03-10"],
    [date, "下周五", "2031-03-14"],
    [date, "2031年4月1日", "2031-04-01"],
    [date, "2031/4/1", "2031-04-01"],
    [date, "25/12/2031", "2031-12-25"],
    [date, "下个月5号", "2031-04-05"],
    [{ type: "string", description: "As YYYY-MM-DD" }, "明天", "2031-03-06"],
    [time, "half past four in the evening", "16:30"],
    [time, "9:30", "09:30"],
    [time, "晚上八点一刻", "20:15"],
    [time, "12am", "00:00"],
    [instant, "tomorrow at 3pm", "2031-03-06T15:00:00+08:00"],
    [instant, "2031-03-06 15:00", "2031-03-06T15:00:00+08:00"],
    [instant, "后天下午三点半", "2031-03-07T15:30:00+08:00"],
    [instant, "in 2 hours", "2031-03-05T14:00:00+08:00"],
  ])("mends %j from %j", async (schema, sent, x) => {
    expect(await repair(schema, sent)).toEqual({ verdict: "run", args: { x } });
  });

  it("counts days on the user's calendar, and keeps the hour across a change of clocks", async () => {
    const losAngeles = { timeZone: "America/Los_Angeles" };
    expect(await repair(date, "tomorrow", losAngeles)).toMatchObject({ args: { x: "2031-03-05" } });
    expect(await repair(instant, "March 10 at 9am", losAngeles)).toMatchObject({
      args: { x: "2031-03-10T09:00:00-07:00" },
    });
  });

  it("writes UTC where zod allows no offset", async () => {
    const check = await checker(z.object({ at: z.iso.datetime() }), read);
    expect(await check({ at: "tomorrow at 3pm" })).toMatchObject({ args: { at: "2031-03-06T07:00:00Z" } });
  });

  it.each([
    [date, "03/04/2031", ["2031-03-04", "2031-04-03"]],
    [date, "03/04", ["2032-03-04", "2031-04-03"]],
    [number, "1,250", [1250, 1.25]],
    [time, "at 3", ["03:00", "15:00"]],
    [integer, "9007199254740993", undefined],
    [integer, 2 ** 60, undefined],
    [string, 2 ** 60, undefined],
  ])("asks about %j sent as %j", async (schema, sent, choices) => {
    const questions = askedOf(await repair(schema, sent));
    expect(questions.map((question) => question.choices?.map(({ value }) => value))).toEqual([choices]);
  });

  it.each([
    ["en-US", date, "03/04/2031", "2031-03-04"],
    ["en-GB", date, "03/04/2031", "2031-04-03"],
    ["en-US", number, "1,250", 1250],
    ["de-DE", number, "1,250", 1.25],
    ["de-DE", number, "1.250,5", 1250.5],
  ])("lets the locale %s settle it", async (locale, schema, sent, x) => {
    expect(await repair(schema, sent, { locale })).toEqual({ verdict: "run", args: { x } });
  });

  it.each([
    [integer, "2.5"],
    [integer, "about 3"],
    [number, "5%"],
    [number, "0x10"],
    [{ type: "array", items: string }, "Ann, Bo"],
    [priority, "not urgent"],
    [date, "2031-02-30"],
    [date, "the Friday before Easter"],
    [date, "next week"],
    [instant, "tomorrow afternoon"],
  ])("sends %j back to the model rather than guess at %j", async (schema, sent) => {
    expect(await repair(schema, sent)).toEqual({ verdict: "reject", reason: expect.stringMatching(/^x: /) });
  });

  it("survives a locale that does not exist, and names a time zone that does not", async () => {
    expect(await repair(number, "12", { locale: "not a locale" })).toMatchObject({ args: { x: 12 } });
    await expect(repair(date, "tomorrow", { timeZone: "Mars/Olympus" })).rejects.toThrow(/"Mars\/Olympus" is unknown/);
  });

  it.each([
    [{ params: { x: { sorce: "user" } } }, /"sorce" is not a setting/],
    [{ params: { x: { source: "users" } } }, /set source to/],
    [{ params: { "x.m": {} } }, /no such nested parameter/],
    [{ params: { "x.n": { hidden: true } } }, /top-level/],
    [{ requires: "list" }, /requires as a list/],
  ])("refuses the settings %j", (settings, message) => {
    const schema = holding("x", holding("n", integer));
    expect(() => defineSkill({ name: "act", schema, run: () => "", ...(settings as object) })).toThrow(message);
  });
});

describe("repair, for any arguments", () => {
  const fields = {
    n: number,
    i: integer,
    s: string,
    b: { type: "boolean" },
    e: priority,
    d: date,
    t: time,
    l: { type: "array", items: integer },
    u: { anyOf: [integer, { type: "boolean" }] },
  };
  const schema = { type: "object", properties: { ...fields, inner: { type: "object", properties: fields } } };
  const untraced = {
    ...read,
    params: Object.fromEntries(Object.keys(schema.properties).map((name) => [name, { source: "model" as const }])),
  };
  const valid = {
    n: fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
    i: fc.maxSafeInteger(),
    s: fc.string({ unit: "grapheme" }),
    b: fc.boolean(),
    e: fc.constantFrom(...priority.enum),
    d: fc
      .date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true })
      .map((day) => day.toISOString().slice(0, 10)),
    t: fc.constantFrom("00:00", "03:30", "16:30"),
    l: fc.array(fc.integer()),
    u: fc.oneof(fc.integer(), fc.boolean()),
  };
  const objects = (model: Record<string, fc.Arbitrary<unknown>>) =>
    fc.record(model, { requiredKeys: [], noNullPrototype: true });

  it("leaves a valid value unchanged", async () => {
    const check = await checker(schema, untraced);
    await fc.assert(
      fc.asyncProperty(objects({ ...valid, inner: objects(valid) }), async (args) => {
        expect(await check(args)).toEqual({ verdict: "run", args });
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("is idempotent", async () => {
    const check = await checker(schema, untraced);
    const words = fc.constantFrom(null, "", "7", "三十", "TRUE", "Urgent", "tomorrow", "3pm", "[1]", "１");
    const sloppy = Object.entries({ ...valid, inner: objects(valid) }).map(([name, value]) =>
      fc
        .oneof(
          words,
          value.map((one) => JSON.stringify(one)),
          fc.jsonValue(),
        )
        .map((sent) => ({ [name]: sent, stray: 1 })),
    );
    let mended = 0;
    await fc.assert(
      fc.asyncProperty(fc.oneof(...sloppy), async (args) => {
        const once = await check(args);
        if (once.verdict !== "run") return;
        mended++;
        expect(once.args).not.toHaveProperty("stray");
        expect(await check(once.args)).toEqual(once);
      }),
      { seed: 2, numRuns: 600 },
    );
    expect(mended).toBeGreaterThan(150);
  });
});
