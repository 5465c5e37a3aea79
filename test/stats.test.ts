import { confirmedRequests, traceStats } from "skillgraph/eval";
import { expect, it } from "vitest";
import { fileHolding, jsonLines, shop } from "./support/shop.js";

const [TRACK, REFUND] = ["order-track-parcel", "order-refund-payment"];
const call = (skill: string, fields = {}) => ({ skill, args: {}, repairs: [], questions: [], status: "ok", ...fields });
const failed = (skill: string, errorType: string) => call(skill, { status: "error", errorType });
const turn = (requestId: string, calls: object[], fields = {}) => ({
  format: 1,
  type: "turn",
  requestId,
  input: requestId,
  offered: [TRACK, REFUND],
  calls,
  ...fields,
});
const feedback = (requestId: string, fields: object) => ({ format: 1, type: "feedback", requestId, ...fields });
const tracesOf = (records: object[]) => fileHolding("traces.jsonl", jsonLines(records));

const MIXED = [
  turn("unseen", [call(TRACK)]),
  turn("passed over", [call(TRACK)]),
  turn("invented", [failed("made-up", "unknown_skill")]),
  turn("bad arguments", [failed(TRACK, "invalid_arguments")]),
  turn("timed out", [failed(TRACK, "timeout")]),
  turn("unhelpful", [call(TRACK)]),
  turn("mended", [failed(TRACK, "invalid_arguments"), call(TRACK)]),
  turn("changed mind", [call(TRACK)]),
  feedback("unseen", { expected: ["staff-pay-wages"] }),
  feedback("passed over", { expected: [REFUND] }),
  feedback("unhelpful", { verdict: "bad" }),
  feedback("changed mind", { verdict: "bad", expected: [REFUND] }),
  feedback("changed mind", { verdict: "good" }),
  feedback("elsewhere", { verdict: "good" }),
];

it("places each bad turn in the first stage that went wrong", async () => {
  const { badTurns, ...stats } = await traceStats(tracesOf(MIXED));
  expect(Object.fromEntries(badTurns.map(({ requestId, stage }) => [requestId, stage]))).toEqual({
    unseen: "not-retrieved",
    "passed over": "not-chosen",
    invented: "not-chosen",
    "bad arguments": "wrong-arguments",
    "timed out": "failed-to-run",
    unhelpful: "wrong-reply",
  });
  expect(stats).toMatchObject({
    turns: 8,
    labelled: 4,
    unmatchedFeedback: 1,
    neverChosen: [{ skill: REFUND, offered: 8 }],
  });
});

it("gives the same result when the feedback does not fit in memory", async () => {
  const file = tracesOf(MIXED);
  const [whole, split] = [await traceStats(file), await traceStats(file, { feedbackInMemory: 2 })];
  expect({ ...split, badTurns: new Set(split.badTurns) }).toEqual({ ...whole, badTurns: new Set(whole.badTurns) });
});

it("reports rates and percentiles for each version", async () => {
  const calls = Array.from({ length: 100 }, (_, at) =>
    call(TRACK, { version: "2", durationMs: 100 - at, status: at < 90 ? "ok" : "error", repairs: at < 25 ? [{}] : [] }),
  );
  const { skills } = await traceStats(tracesOf([turn("a", calls), turn("b", [call(TRACK, { version: "1" })])]));
  expect(skills).toMatchObject([
    { version: "2", calls: 100, successRate: 0.9, repairRate: 0.25, p50Ms: 50, p95Ms: 95 },
    { version: "1", calls: 1, p50Ms: null },
  ]);
});

it("names a torn line and goes on, but refuses a file with no turns or of a later format", async () => {
  const torn = fileHolding("t.jsonl", `\ufeff${jsonLines([turn("a", [])])}\r\n{"format":1,"ty`);
  expect(await traceStats(torn)).toMatchObject({ turns: 1, unreadable: { count: 1, lines: [`${torn}:3`] } });
  await expect(traceStats(tracesOf([{ input: "a" }]))).rejects.toThrow(/holds no turns/);
  await expect(traceStats(tracesOf([turn("a", [], { format: 2 })]))).rejects.toThrow(/has format 2/);
});

it.each([
  ["is right 96% of the time", 48, [{ verdict: "bad" }, { verdict: "bad" }], "2", true],
  ["is right 94% of the time", 47, [{ verdict: "bad" }, { verdict: "bad" }, { expected: [] }], "2", false],
  ["has too few labelled calls", 49, [], "2", false],
  ["took another skill's request", 99, [{ expected: [REFUND] }], "2", false],
  ["earned its record in an earlier version", 99, [], "1", false],
])("judges a canary that %s", async (_, good, others, version, promote) => {
  const { library } = await shop({ overrides: { [TRACK]: { status: "canary", version: "2" } } });
  const labels = [...Array(good).fill({ verdict: "good" }), ...others];
  const records = labels.flatMap((label, at) => [turn(`${at}`, [call(TRACK, { version })]), feedback(`${at}`, label)]);
  const { canaries } = await traceStats(tracesOf([...records, turn("unlabelled", [call(TRACK, { version })])]), {
    library,
  });
  expect(canaries).toMatchObject([{ skill: TRACK, promote }]);
});

it("takes only confirmed turns for learning, each with the request before it", async () => {
  const thread = { threadId: "t" };
  const file = tracesOf([
    turn("my parcel", [call(TRACK)], thread),
    turn("yes", [call(TRACK)], thread),
    feedback("my parcel", { verdict: "bad" }),
    feedback("yes", { expected: [REFUND] }),
  ]);
  expect(await confirmedRequests(file)).toMatchObject([
    { input: "yes", history: [{ content: "my parcel" }], expected: [REFUND], called: [TRACK] },
  ]);
});
