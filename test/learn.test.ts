import { describe, expect, it } from "vitest";
import { chat } from "./support/chat.js";
import { libraryWith, miniLm, names, skill } from "./support/routing.js";
import { scriptedModel } from "./support/scripted-model.js";

const cards = [
  skill("card-track", "Tracks a delivery.", { domain: "bank" }),
  skill("card-block", "Blocks a lost card."),
];

describe.each([
  ["keywords", undefined],
  ["vectors", miniLm],
])("learning with %s", (_, embeddings) => {
  const first = async (library: Awaited<ReturnType<typeof libraryWith>>, request: string) =>
    (await library.select(request)).skills[0]?.name;

  it("improves the ranking and the domain, and survives a restart", async () => {
    const library = await libraryWith(cards, { embeddings });
    const request = "is my new card lost, it has not arrived";
    expect(await first(library, request)).toBe("card-block");
    await library.learn(
      ["when will the new card arrive", "my card has not arrived"].map((input) => ({
        input,
        expected: ["card-track"],
      })),
    );
    expect(await library.select(request)).toMatchObject({
      domains: { 0: "bank" },
      skills: { 0: { name: "card-track" } },
    });
    expect(library.get("card-track")?.examples).toBeUndefined();

    const restarted = await libraryWith(cards, { embeddings, learned: JSON.parse(JSON.stringify(library.learned())) });
    expect(await first(restarted, request)).toBe("card-track");
  });

  it("demotes a wrong pick for that request, and not for others", async () => {
    const library = await libraryWith(cards, { embeddings });
    await library.learn([{ input: "where is my card", wrong: ["card-block"] }]);
    expect(await first(library, "Where is my card?")).toBe("card-track");
    expect(await first(library, "block my lost card")).toBe("card-block");
  });

  it("offers nothing for a request that no skill fits, until told otherwise", async () => {
    const library = await libraryWith(cards, { embeddings });
    await library.learn([{ input: "teach me a card trick", expected: [] }]);
    expect(await first(library, "Teach me a card trick!")).toBeUndefined();
    expect(await first(library, "block my card")).toBe("card-block");
    await library.learn([{ input: "teach me a card trick", expected: ["card-track"] }]);
    expect(await first(library, "teach me a card trick")).toBe("card-track");
  });

  it("does not let a popular skill bury a rare one", async () => {
    const library = await libraryWith(cards, { embeddings });
    const things = ["parcel", "letter", "card", "order", "box", "gift", "lost bag", "phone"];
    const asks = ["where is my", "please find my", "can you track my", "I need my", "help me with my"];
    const unserved = ["tell a joke", "who won the cup", "sing to me", "what is pi", "how tall is Everest"];
    await library.learn([
      ...things.flatMap((thing) => asks.map((ask) => ({ input: `${ask} ${thing}`, expected: ["card-track"] }))),
      ...unserved.map((input) => ({ input, expected: [] })),
    ]);
    expect(await first(library, "can you please block my card")).toBe("card-block");
    expect(await first(library, "please help me with my laundry")).toBe("fold-laundry");
    expect(await first(library, "can you tell me who won")).toBeUndefined();
  });
});

describe("what is learned", () => {
  it("is bounded, and keeps a rare skill's lessons", async () => {
    const library = await libraryWith(cards);
    await library.learn([{ input: "freeze it", expected: ["card-block"] }]);
    await library.learn(
      Array.from({ length: 300 }, (_, at) => ({ input: `parcel ${at} ${"x".repeat(5000)}`, expected: ["card-track"] })),
    );
    expect(library.learned().lessons).toHaveLength(51);
    expect(JSON.stringify(library.learned()).length).toBeLessThan(30_000);
    expect((await library.select("freeze it now")).skills[0]?.name).toBe("card-block");
  });

  it("is never shown to a model or in an explanation", async () => {
    const library = await libraryWith(cards);
    await library.learn([{ input: "where is the card of Zebediah", expected: ["card-track"] }]);
    const { say, requests } = await chat([], ["Hello."], { library });
    await say("where is the card");
    const shown = JSON.stringify([requests, await library.explain("where is the card")]);
    expect(shown).toContain("card-track");
    expect(shown).not.toMatch(/zebediah/i);
  });

  it("is unchanged by a batch with a bad entry", async () => {
    const library = await libraryWith(cards);
    const good = { input: "freeze it", expected: ["card-block"] };
    await expect(library.learn([good, { input: "hi", expected: ["card-blok"] }])).rejects.toThrow(/card-blok/);
    await expect(library.learn([good, { input: " ", expected: [] }])).rejects.toThrow(/Entry 2/);
    await expect(library.learn([good, { input: "hi" }])).rejects.toThrow(/teaches nothing/);
    expect(library.learned().lessons).toEqual([]);
    await expect(libraryWith(cards, { learned: { format: 2 } as never })).rejects.toThrow(/format 1/);
  });

  it("includes a model's examples for skills that have none, marked as such", async () => {
    const { model, requests } = await scriptedModel(
      Array(13).fill(({ messages }: { messages: { content: string }[] }) =>
        messages[1]?.content.includes("card-block") ? '["freeze my plastic", "冻结银行卡"]' : "No.",
      ),
    );
    const library = await libraryWith([skill("greet", "Greets.", { examples: ["hi"] }), ...cards.slice(1)]);
    const { written, failed } = await library.enrich({ model });
    expect([requests.length, failed.length]).toEqual([13, 12]);
    expect(written).toEqual([
      { skill: "card-block", writtenBy: "model", examples: ["freeze my plastic", "冻结银行卡"] },
    ]);
    expect(library.learned().written).toEqual(written);
    expect(names((await library.select("请冻结")).skills)).toEqual(["card-block"]);
  });
});
