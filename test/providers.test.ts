import { defineSkill } from "skillgraph";
import { expect, it } from "vitest";
import { z } from "zod";
import { chat } from "./support/chat.js";
import { PROVIDERS, providerModel, schemaViolations } from "./support/provider-servers.js";

const folder: z.ZodType = z.object({ name: z.string(), children: z.lazy(() => z.array(folder)) });
const AWKWARD = [
  z.object({
    root: folder,
    size: z.int().positive().nullable(),
    kind: z.literal("tree"),
    at: z.tuple([z.number(), z.string()]),
    mail: z.email(),
  }),
  z.discriminatedUnion("shape", [
    z.object({ shape: z.literal("circle"), radius: z.number() }),
    z.object({ shape: z.literal("square"), side: z.number() }),
  ]),
  {
    properties: {
      level: { enum: [1, 2, null] },
      mode: { enum: ["", "fast"] },
      either: { type: ["string", "number"] },
      list: { type: "array" },
      any: true,
    },
    required: ["gone"],
  },
  {
    allOf: [{ $ref: "#/$defs/base" }, { properties: { b: { type: "string", "x-order": 1 } } }],
    $defs: { base: { properties: { a: { $ref: "#" } } } },
  },
  undefined,
];

it.each(Object.keys(PROVIDERS))("sends %s only what it accepts", async (name) => {
  const shipped: unknown[] = [];
  const schema = {
    type: "object",
    properties: { 城市: { type: "string" }, boxes: { type: "integer" } },
    required: ["城市", "boxes"],
  };
  const ship = defineSkill({
    name: "物流.ship",
    description: "Ships boxes.",
    schema,
    run: (args) => void shipped.push(args),
  });
  const others = AWKWARD.map((awkward, at) => defineSkill({ name: `${at} awkward`, schema: awkward, run: () => "" }));
  const { model, requests } = await providerModel(PROVIDERS[name], ({ tools, calls }) => {
    const tool = tools.find(({ description }) => description === "Ships boxes.");
    return calls.length > 0 || !tool
      ? "Shipped."
      : { name: tool.name, args: { [Object.keys(tool.schema.properties)[0]]: "Oslo" } };
  });

  const { say, answer } = await chat([ship, ...others], undefined, { model });
  await say("Ship some boxes to Oslo");
  expect((await answer("3")).messages.at(-1)?.text).toBe("Shipped.");
  expect(shipped).toEqual([{ 城市: "Oslo", boxes: 3 }]);

  const { tools, calls, resultIds, body } = requests[1];
  expect(tools).toHaveLength(6);
  expect(tools).toEqual(requests[0].tools);
  for (const tool of tools) {
    expect(tool.name).toMatch(/^[A-Za-z][\w-]{0,63}$/);
    expect(tool.description).not.toBe("");
    expect(schemaViolations(tool.schema)).toEqual([]);
  }
  expect(calls.map(({ args }) => args)).toEqual(shipped);
  expect(resultIds).toEqual(calls.map(({ id }) => id));
  if (name !== "OpenAI chat") expect(body).toContain("SIGNED");
  expect(body).not.toContain("skillgraph");
});

it("still tells the model what the portable schema leaves out", async () => {
  const { model, requests } = await providerModel(PROVIDERS.Gemini, () => "Hello.");
  await (
    await chat(
      AWKWARD.map((schema, at) => defineSkill({ name: `tool${at}`, schema, run: () => "" })),
      undefined,
      { model },
    )
  ).say("Hi");
  const shown = (name: string) => JSON.stringify(requests[0].tools.find((tool) => tool.name === name)?.schema);
  expect(shown("tool0")).toMatch(/"children".*May be null.*exclusiveMinimum: 0.*"enum":\["tree"\].*format: email/);
  expect(shown("tool1")).toMatch(/circle.*square.*radius.*side/);
  expect(shown("tool2")).toContain("One of: [1,2]");
});
