import { join } from "node:path";
import { compareRuns, evaluate, htmlReport } from "skillgraph/eval";
import { describe, expect, it, onTestFinished } from "vitest";
import { type ChatRequest, type Responder, startOpenAiServer } from "./support/openai-server.js";
import { shop } from "./support/shop.js";
import { tempFolder } from "./support/temp-folder.js";

const TRACK = { input: "track my parcel", expected: ["order-track-parcel"], tags: ["easy"] };
const MISLABELLED = { input: "print the invoice", expected: ["store-lock-doors"], tags: ["hard"] };
const NONE = { input: "xylophone", expected: [] };

async function modelThat(respond: Responder) {
  const server = await startOpenAiServer(respond);
  onTestFinished(async () => void (await server.close()));
  return server.model();
}
const saidIn = ({ messages }: ChatRequest) => messages.findLast(({ role }) => role === "user")?.content ?? "";

describe("evaluating retrieval", () => {
  it("scores the cases that expect a skill, and counts abstention apart", async () => {
    const { library } = await shop();
    const both = {
      input: "refund the payment and issue a coupon",
      expected: ["order-refund-payment", "promo-issue-coupon"],
    };
    const report = await evaluate({ library, cases: [TRACK, MISLABELLED, both, TRACK, NONE] });

    expect(report).toMatchObject({ top1: 0.75, recallAt5: 0.75, cases: 5, abstention: { whenNoneFits: { value: 1 } } });
    expect(report.rates.top1.interval).toEqual([expect.closeTo(0.3006, 3), expect.closeTo(0.9544, 3)]);
    expect(report.confusions).toMatchObject([{ expected: "store-lock-doors", got: "order-print-invoice", share: 1 }]);
    expect(report.byTag.map(({ name, top1 }) => [name, top1.value])).toEqual([
      ["hard", 0],
      ["easy", 1],
    ]);
    expect(report.byDomain[0]?.name).toBe("store");
    expect(report.tokens.offered).toBeLessThan(report.tokens.all / 3);
  });

  it("credits a gateway for its child, and scores the pick among children apart", async () => {
    const { library } = await shop();
    const cases = ["sales-sum-daily", "sales-sum-yearly"].map((name) => ({ input: "daily takings", expected: [name] }));
    const { top1, rates } = await evaluate({ library, cases });
    expect([top1, rates.childTop1.value]).toEqual([1, 0.5]);
  });

  it("searches only a case's own catalog", async () => {
    const { library } = await shop();
    const { results } = await evaluate({ library, cases: [{ ...TRACK, expected: [], offered: ["staff-pay-wages"] }] });
    expect(results[0]?.ranking).toEqual(["staff-pay-wages"]);
  });

  it("follows an archived skill to its replacement, and is not blinded by roles", async () => {
    const overrides = {
      "order-track-parcel": { status: "archived" as const, archivedReason: "Merged.", replacedBy: "store-lock-doors" },
      "store-lock-doors": { roles: ["manager"] },
    };
    const { library } = await shop({ overrides });
    expect((await evaluate({ library, cases: [TRACK] })).top1).toBe(1);
    expect((await evaluate({ library, cases: [TRACK], user: { id: "guest" } })).top1).toBe(0);
  });

  it("refuses a misspelt label", async () => {
    const { library } = await shop();
    const cases = [{ input: "x", expected: ["order-trak-parcel"] }];
    await expect(evaluate({ library, cases })).rejects.toThrow(/order-trak-parcel.*Did you mean "order-track-parcel"/);
  });

  it("sweeps catalogs that always hold the expected skill", async () => {
    const { library } = await shop();
    const { sweep } = await evaluate({ library, cases: [MISLABELLED], sweep: true });
    expect(sweep?.map(({ skills, recallAt5 }) => [skills, recallAt5.value])).toEqual([
      [5, 1],
      [12, 0],
    ]);
  });

  it("finds a broken case behind a fixed one", async () => {
    const cases = [
      { input: "zorvex", expected: ["order-track-parcel"] },
      { input: "quillam", expected: ["staff-pay-wages"] },
    ];
    const run = async (name: string, example: string) =>
      evaluate({ library: (await shop({ overrides: { [name]: { examples: [example] } } })).library, cases });
    const [before, after] = [await run("staff-pay-wages", "quillam"), await run("order-track-parcel", "zorvex")];

    expect(compareRuns(before, before)).toMatchObject({ regressed: false, changes: [] });
    expect(compareRuns(before, after)).toMatchObject({ regressed: true, broken: 1 });
    expect(compareRuns(before, after).changes[0]).toMatchObject({ input: "quillam", fixed: [] });
    expect(() => compareRuns({ ...before, results: [] }, after)).toThrow(/none of these cases/);
  });

  it("keeps users' text as text in the report", async () => {
    const { library } = await shop();
    const hostile = '"><script>alert(1)</script><img src=x>';
    const cases = [{ ...MISLABELLED, input: `invoice ${hostile}`, tags: [hostile] }];
    const page = htmlReport(await evaluate({ library, cases, sweep: true }));
    expect(page).toContain("&#60;script&#62;alert(1)");
    expect(page).not.toMatch(/<script|<img|https?:/);
  });
});

describe("evaluating models", () => {
  it("compares choices and arguments, and runs no skill", async () => {
    const { library, ran } = await shop();
    const careful = await modelThat((request) =>
      saidIn(request) === NONE.input ? "No." : { call: "order-track-parcel", args: { id: "a-1", count: "2" } },
    );
    const eager = await modelThat(() => ({ call: "order-track-parcel", args: { id: "A-1", count: 2 } }));
    const mute = await modelThat(() => "Hello.");
    const cases = [
      { ...TRACK, args: { id: "A-1", count: 2 } },
      { ...TRACK, input: "a parcel", args: { id: null } },
      NONE,
    ];
    const { models } = await evaluate({ library, cases, models: { careful, eager, mute } });

    const rates = models.map((model) =>
      [model.choiceAccuracy, model.argumentAccuracy, model.wrongCallRate, model.noCallRate].map(({ value }) => value),
    );
    expect(rates).toEqual([
      [1, 0.5, 0, 0],
      [2 / 3, 0.5, 1 / 3, 0],
      [1 / 3, null, 0, 1],
    ]);
    expect(models[0]?.tokens).toEqual({ input: 10, output: 5 });
    expect(ran).toEqual([]);
  });

  it("follows a search and a gateway to the child, on the case's own day", async () => {
    const { library, ran } = await shop();
    const prompts: string[] = [];
    const model = await modelThat(({ tools = [], messages }) => {
      prompts.push(messages[0]?.content ?? "");
      const has = (name: string) => tools.some((tool) => tool.function.name === name);
      if (has("sales-sum-yearly")) return { call: "sales-sum-yearly", args: { count: 3 } };
      return has("sales")
        ? { call: "sales", args: { request: "yearly takings" } }
        : { call: "find_skills", args: { query: "takings" } };
    });
    const cases = [
      { input: "xylophone", expected: ["sales-sum-yearly"], args: { count: 3 }, now: "2031-03-05T23:00:00-08:00" },
    ];
    const { models } = await evaluate({ library, cases, models: { model } });
    expect(models[0]?.choices).toMatchObject([{ verdict: "right", wrongArgs: [], tokens: { input: 30 } }]);
    expect(prompts[0]).toMatch(/March 5, 2031|2031-03-05/);
    expect(ran).toEqual([]);
  });

  const many = Array.from({ length: 20 }, (_, at) => ({ ...TRACK, input: `track parcel ${at}` }));

  it("waits out a rate limit, with no more calls in flight than allowed", async () => {
    const { library } = await shop();
    let [requests, open, mostOpen] = [0, 0, 0];
    const model = await modelThat(async () => {
      const isLimited = ++requests <= 5;
      mostOpen = Math.max(mostOpen, ++open);
      await new Promise((done) => setTimeout(done, 2));
      open--;
      return isLimited ? { httpStatus: 429 } : { call: "order-track-parcel" };
    });
    const { models } = await evaluate({ library, cases: many, models: { model }, concurrency: 3, backoffMs: 1 });
    expect(models[0]).toMatchObject({ failed: 0, choiceAccuracy: { value: 1, of: 20 } });
    expect(requests).toBe(25);
    expect(mostOpen).toBeLessThanOrEqual(3);
  });

  it("stops when the model is gone, then asks only what is left, unless the skills have changed", async () => {
    let [requests, budget] = [0, 6];
    const model = await modelThat(() => (++requests <= budget ? { call: "order-track-parcel" } : { httpStatus: 401 }));
    const options = { cases: many, models: { model }, concurrency: 1, resumeFile: join(tempFolder(), "replies.jsonl") };
    await expect(evaluate({ ...options, ...(await shop()) })).rejects.toThrow(/failed 8 cases in a row/);

    [requests, budget] = [0, 100];
    expect((await evaluate({ ...options, ...(await shop()) })).models[0]?.choiceAccuracy.of).toBe(20);
    expect(requests).toBe(14);
    await evaluate({ ...options, ...(await shop({ overrides: { "order-track-parcel": { whenToUse: "Always." } } })) });
    expect(requests).toBe(34);
  });
});
