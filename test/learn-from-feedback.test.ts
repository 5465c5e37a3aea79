import { createSkillLibrary } from "skillgraph";
import { learnFromFeedback } from "skillgraph/eval";
import { expect, it } from "vitest";
import { shopSkills, slangFeedback } from "./support/shop.js";

const library = { skills: shopSkills().skills };

it("keeps what improves held-back cases, in a form that a library takes", async () => {
  const { kept, heldBack, tuning, pairs } = await learnFromFeedback({ library, feedback: slangFeedback() });
  expect([kept, heldBack?.shared, tuning?.learned?.lessons.length]).toEqual([true, 5, 24]);
  const taught = await createSkillLibrary({ ...library, ...tuning });
  expect((await taught.select("my blinket")).skills[0]?.name).toBe("promo-issue-coupon");
  expect(pairs[0]).toMatchObject({ anchor: "about zorvex", positive: expect.stringContaining("Tracks a parcel") });

  const again = await learnFromFeedback({ library: { ...library, ...tuning }, feedback: slangFeedback() });
  expect(again).toMatchObject({ kept: false, reason: expect.stringContaining("too few") });
});

it("keeps nothing from feedback that teaches nothing about other requests", async () => {
  const feedback = slangFeedback().map(({ expected }, at) => ({
    input: `zz${String.fromCharCode(97 + at)}q`,
    expected,
  }));
  expect(await learnFromFeedback({ library, feedback })).toMatchObject({ kept: false, tuning: undefined });
});

it("keeps nothing that harms the cases, and never learns a case", async () => {
  const cases = [{ input: "parcel", expected: ["order-track-parcel"] }];
  const inputs = ["Parcel!", "my parcel", "the parcel", "a parcel", "that parcel", "parcel please"];
  const feedback = inputs.map((input) => ({ input, expected: ["store-lock-doors"], called: ["order-track-parcel"] }));
  const report = await learnFromFeedback({ library, feedback, cases });
  expect(report).toMatchObject({
    kept: false,
    reason: expect.stringContaining("fell"),
    feedback: { used: 5, alsoCases: 1 },
  });
});

it("proposes a boundary for one-way confusion, and a gateway for mutual confusion", async () => {
  const picks = (expected: string, called: string, times: number) =>
    Array.from({ length: times }, (_, at) => ({
      input: `${expected} ${called} ${at}`,
      expected: [expected],
      called: [called],
    }));
  const feedback = [
    ...picks("staff-pay-wages", "staff-plan-shifts", 3),
    ...picks("staff-plan-shifts", "staff-pay-wages", 3),
    ...picks("store-show-hours", "store-lock-doors", 2),
    ...picks("promo-issue-coupon", "promo-send-newsletter", 2),
    ...picks("promo-issue-coupon", "promo-issue-coupon", 18),
  ];
  const { proposals } = await learnFromFeedback({ library, feedback });
  expect(proposals).toMatchObject([
    { kind: "gateway", expected: "staff-pay-wages", got: "staff-plan-shifts" },
    { kind: "when_not_to_use", advice: 'Add to store-lock-doors: when_not_to_use: "Displays opening hours."' },
  ]);
});
