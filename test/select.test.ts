import fc from "fast-check";
import { createSkillLibrary, defineGateway, defineSkill } from "skillgraph";
import { describe, expect, it } from "vitest";
import { chat, chores } from "./support/chat.js";
import { libraryWith, miniLm, names, skill } from "./support/routing.js";
import { scriptedModel, toolNames } from "./support/scripted-model.js";

const weather = skill("get_forecast", "查询城市的天气预报");
const mailers = ["aol", "gmx", "qq", "zoho"].map((host) => skill(`${host}-send`, "Sends an email."));

describe.each([
  ["keywords", undefined],
  ["vectors", miniLm],
])("select with %s", (_, embeddings) => {
  const offered = async (conversation: Parameters<Awaited<ReturnType<typeof libraryWith>>["select"]>[0]) =>
    names((await (await libraryWith([weather, ...mailers], { embeddings })).select(conversation)).skills);
  const lawn = [
    { role: "user", content: "The lawn is a mess" },
    { role: "assistant", content: "Shall I mow it?" },
  ];

  it.each([
    ["my shoes need polishing", "polish-shoes"],
    ["ＰＯＬＩＳＨ　ｍｙ　ＳＨＯＥＳ！", "polish-shoes"],
    ["my kitten", "feed-cats"],
    ["do the laundrey", "fold-laundry"],
    ["上海明天天气如何？", "get_forecast"],
  ])("puts first the skill for %s", async (request, expected) => {
    expect((await offered(request))[0]).toBe(expected);
  });

  it("keeps the skill on a yes, and drops it on a change of subject", async () => {
    expect((await offered([...lawn, { role: "user", content: "yes, do that" }]))[0]).toBe("mow-lawn");
    const changed = await offered([...lawn, { role: "user", content: "Now bake some bread" }]);
    expect(changed[0]).toBe("bake-bread");
    expect(changed).not.toContain("mow-lawn");
  });

  it("offers a skill for each intent", async () => {
    const request = "Send an email to Ana, and then oil the hinges. 顺便查一下天气";
    expect(await offered(request)).toEqual(expect.arrayContaining(["aol-send", "oil-hinges", "get_forecast"]));
  });

  it("reads content blocks", async () => {
    const content = [
      { type: "image_url", image_url: { url: "data:image/png;base64,AAAA" } },
      { type: "text", text: "paint this fence" },
    ];
    expect((await offered([{ role: "user", content }]))[0]).toBe("paint-fence");
  });

  it("offers few when sure and more when not", async () => {
    expect(await offered("bake some bread")).toEqual(["bake-bread"]);
    expect(await offered("send an email")).toEqual(expect.arrayContaining(names(mailers)));
  });

  it("lets a named skill win", async () => {
    const library = await libraryWith([skill("zq_run", "Unrelated."), skill("lawn", "Unrelated.")], { embeddings });
    expect(await library.select("mow the lawn, mow it well, with zq_run.")).toMatchObject({
      sure: true,
      skills: { 0: { name: "zq_run" } },
    });
    expect((await library.select("Ｌａｗｎ。")).skills[0]?.name).toBe("lawn");
    expect((await library.select("please mow the lawn")).skills[0]?.name).toBe("mow-lawn");
  });

  it("is demoted, and never attracted, by whenNotToUse", async () => {
    const rivals = (whenNotToUse?: string) => [
      skill("order-cancel", "Cancels an order.", { whenNotToUse }),
      skill("plan-end", "Cancels a recurring order, and tells the billing team of the change."),
    ];
    const [plain, bounded] = [
      await libraryWith(rivals(), { embeddings }),
      await libraryWith(rivals("For a monthly subscription."), { embeddings }),
    ];
    const first = async (library: typeof plain, request: string) => (await library.select(request)).ranking[0]?.name;
    expect(await first(plain, "cancel the order for my monthly subscription")).toBe("order-cancel");
    expect(await first(bounded, "cancel the order for my monthly subscription")).toBe("plan-end");
    expect(await first(bounded, "cancel my order")).toBe("order-cancel");
    const score = async (library: typeof plain) =>
      (await library.explain("monthly subscription", { skill: "order-cancel" })).skill?.candidate?.score ?? 0;
    expect(await score(bounded)).toBeLessThanOrEqual(await score(plain));
  });

  it("is not demoted for its own requests by a boundary on the same topic", async () => {
    const create = skill("note-create", "Creates a note.", {
      whenNotToUse: "To change a note that already exists.",
      examples: ["jot this down"],
    });
    const { candidates } = await (await libraryWith([create], { embeddings })).explain("make a note about the roof");
    expect(candidates[0]).toMatchObject({ name: "note-create", parts: { avoid: expect.closeTo(0) } });
  });

  it("gives any text a full ranking whose parts add up", async () => {
    const library = await libraryWith([weather], { embeddings });
    const words = fc.array(
      fc.oneof(fc.constantFrom("mow", "天气", ". ", "feed-cats", "__proto__"), fc.string({ unit: "binary" })),
    );
    await fc.assert(
      fc.asyncProperty(words, async (said) => {
        const { candidates, degraded } = await library.explain(said.join(" "));
        const scores = candidates.map(({ score }) => score);
        expect({ degraded, count: new Set(names(candidates)).size }).toEqual({ degraded: false, count: 10 });
        expect(scores).toEqual(scores.toSorted((a, b) => b - a));
        for (const { score, parts } of candidates)
          expect(Object.values(parts).reduce((a, b) => a + b)).toBeCloseTo(score);
      }),
      { seed: 3, numRuns: 30 },
    );
  });
});

describe("the offer", () => {
  it("is empty when nothing fits", async () => {
    expect(await (await libraryWith([])).select("quantum chromodynamics")).toMatchObject({
      skills: [],
      ranking: { length: 10 },
    });
  });

  it("is all of a small library, except what the user may not run", async () => {
    const library = await createSkillLibrary({
      skills: chores().slice(0, 2),
      overrides: { "feed-cats": { roles: ["owner"] } },
    });
    expect(names((await library.select("hello")).skills)).toEqual(["water-plants"]);
    expect(names((await library.select("feed-cats")).ranking)).toEqual(["water-plants"]);
    expect((await library.select("hello", { user: { id: "a", roles: ["owner"] } })).skills).toHaveLength(2);
  });

  it("is the core set when retrieval is off", async () => {
    const library = await libraryWith([], { retrieval: false, core: ["sort-mail", "feed-cats"] });
    expect(names((await library.select("bake bread")).skills)).toEqual(["sort-mail", "feed-cats"]);
    expect(names((await library.select("bake bread", { search: true })).skills)).toEqual(["bake-bread"]);
    await expect(libraryWith([], { retrieval: false, core: ["sort-male"] })).rejects.toThrow(/sort-male.*core/);
  });

  it("brings prerequisites, and theirs", async () => {
    const library = await libraryWith([
      skill("ship", "Ships a parcel.", { requires: ["pack"] }),
      skill("pack", "Fills a box.", { requires: ["oil-hinges"] }),
    ]);
    expect(names((await library.select("ship my parcel")).skills)).toEqual(["ship", "pack", "oil-hinges"]);
  });

  it("has its read prerequisites run first when there is no model, and never a write", async () => {
    const ship = skill("ship", "Ships a parcel.", { requires: ["weigh"] });
    const reply = async (effect: "read" | "write") =>
      (await (await chat([ship, skill("weigh", "Reads the scale.", { effect })])).say("ship my parcel")).messages.at(-1)
        ?.text;
    expect(await reply("read")).toBe("ship");
    expect(await reply("write")).toMatch(/weigh/);
  });

  it("stays within the token budget", async () => {
    const library = await libraryWith(mailers, { tokenBudget: 80 });
    expect((await library.select("send an email")).skills).toHaveLength(2);
    expect((await library.explain("send an email", { skill: "zoho-send" })).skill?.reason).toBe("token_budget");
  });

  it("searches searchText, and finds a gateway by its children", async () => {
    const gateway = defineGateway({
      name: "office",
      description: "Paperwork.",
      skills: [skill("tax", "Files a tax return.")],
    });
    const library = await libraryWith([gateway, skill("pdf", "Handles files.", { searchText: "Adds a watermark." })]);
    expect((await library.select("put a watermark on it")).skills[0]?.name).toBe("pdf");
    expect((await library.explain("my tax return")).candidates[0]).toMatchObject({
      name: "office",
      via: "tax",
      matched: ["tax", "return"],
    });
  });

  it("credits a skill whose parameter takes the kind of id in the request", async () => {
    const shows = (name: string, pattern: string) =>
      defineSkill({
        name,
        description: "Shows it.",
        schema: { type: "object", properties: { id: { type: "string", pattern } } },
        run: () => "",
      });
    const library = await libraryWith([shows("bug", "^BG-\\d+$"), shows("invoice", "^INV-\\d+$")]);
    expect((await library.select("show INV-204")).skills[0]?.name).toBe("invoice");
  });

  it("follows the weights, and refuses ones that make no sense", async () => {
    const talk = ["mow the lawn", "yes"];
    expect((await (await libraryWith([], { weights: { history: 0 } })).select(talk)).skills).toEqual([]);
    await expect(libraryWith([], { weights: { history: Number.NaN } })).rejects.toThrow(/weights.history/);
    await expect(libraryWith([], { weights: { vector: 1 } as never })).rejects.toThrow(/Use one of: keywords, vectors/);
  });

  it.each([
    ['["zoho-send"]', ["zoho-send"]],
    ["[]", []],
    ['["no-such-skill"]', expect.arrayContaining(names(mailers))],
    ["I cannot say.", expect.arrayContaining(names(mailers))],
  ])("is narrowed by a verifier that replies %s", async (reply, expected) => {
    const library = await libraryWith(mailers, { verifier: (await scriptedModel([reply])).model });
    expect(names((await library.select("send an email")).skills)).toEqual(expected);
  });

  it("keeps its order in a thread, and stays bounded", async () => {
    const all = [...chores(), ...mailers];
    const { say, requests } = await chat(all, Array(20).fill("Done."));
    for (const request of ["feed the cats", "bake bread", "feed the cats", ...names(all)]) await say(request);
    const [first = [], second = [], third] = requests.map(toolNames);
    expect(second.slice(0, first.length - 1)).toEqual(first.slice(0, -1));
    expect(third).toEqual(second);
    expect(Math.max(...requests.map((request) => toolNames(request).length))).toBe(15);
  });
});
