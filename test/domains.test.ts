import { describe, expect, it } from "vitest";
import { chat } from "./support/chat.js";
import { libraryWith, names, skill } from "./support/routing.js";
import { type Script, scriptedModel } from "./support/scripted-model.js";

const skills = [
  ...["bank", "shop", "gym"].map((domain) => skill(`${domain}-balance`, "Shows the balance.", { domain })),
  skill("bank-overview", "Summarises accounts.", { domain: "bank" }),
  skill("bank-wire", "Wires money.", { domain: "bank", effect: "write" }),
];
const domains = { bank: { keywords: ["loan", "贷款"], defaultSkill: "bank-overview" }, gym: { keywords: ["trainer"] } };

async function withArbiter(script: Script, modelTimeoutMs?: number) {
  const { model, requests } = await scriptedModel(script);
  return { library: await libraryWith(skills, { domains, arbiter: model, modelTimeoutMs }), requests };
}

describe("domains", () => {
  it.each([
    ["the balance of my ＬＯＡＮＳ", { domains: ["bank"], decidedBy: "rules" }],
    ["我的贷款", { domains: ["bank"], decidedBy: "rules" }],
    ["wire some money to Sloane", { domains: ["bank"], decidedBy: "similarity" }],
    ["what is the time", { domains: [], decidedBy: "none" }],
    ["quantum chromodynamics", { domains: [], decidedBy: "none" }],
  ])("routes %s with no model call", async (request, expected) => {
    const { library, requests } = await withArbiter([]);
    expect(await library.classify(request)).toMatchObject(expected);
    expect(requests).toEqual([]);
  });

  it("boosts and never hides", async () => {
    const { library, requests } = await withArbiter([]);
    expect((await library.select("my balance with the trainer")).skills[0]?.name).toBe("gym-balance");
    expect((await library.select("feed the cats for the trainer")).skills[0]?.name).toBe("feed-cats");
    expect(requests).toEqual([]);
  });

  it("asks the arbiter when both tiers are unsure, or disagree", async () => {
    const { library } = await withArbiter(['Surely ["gym"].', "home"]);
    expect(await library.select("show the balance")).toMatchObject({
      decidedBy: "model",
      domains: ["gym"],
      skills: { 0: { name: "gym-balance" } },
    });
    expect(await library.classify("贷款 cats bread gym")).toMatchObject({ decidedBy: "model", domains: ["home"] });
  });

  it.each<[string, Script[number]]>([
    ["nonsense", "I like turtles"],
    ["an unknown domain", '["casino"]'],
    ["an error", { httpStatus: 500 }],
    ["nothing in time", () => new Promise(() => {})],
  ])("falls back to the scores when the arbiter sends %s", async (_, step) => {
    const { library } = await withArbiter([step], 500);
    expect(await library.select("show the balance")).toMatchObject({
      decidedBy: "similarity",
      contested: true,
      skills: { length: 4 },
    });
  });

  it("asks a graph's model, out of the stream", async () => {
    const library = await libraryWith(skills);
    const { graph, config, requests } = await chat([], ['["gym"]', "Hello."], { library });
    let streamed = "";
    for await (const [chunk] of await graph.stream(
      { messages: ["show the balance"] },
      { ...config, streamMode: "messages" },
    ))
      streamed += chunk.text;
    expect(requests).toHaveLength(2);
    expect(streamed).toBe("Hello.");
  });

  it("offers the default skill only when no skill is clear, and only if it is a read", async () => {
    const library = await libraryWith(skills, { domains });
    expect(await library.select("我的贷款")).toMatchObject({ sure: false, skills: [{ name: "bank-overview" }] });
    expect(names((await library.select("wire money for the loan")).skills)).not.toContain("bank-overview");
    await expect(libraryWith(skills, { domains: { bank: { defaultSkill: "bank-wire" } } })).rejects.toThrow(
      /effect: "read"/,
    );
  });
});
