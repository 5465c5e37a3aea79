import fc from "fast-check";
import {
  type AuditEvent,
  createSkillGraph,
  createSkillLibrary,
  defineGateway,
  defineSkill,
  questionsOf,
  redact,
  type SkillLibraryOptions,
  type SkillSettings,
} from "skillgraph";
import { skillsMiddleware } from "skillgraph/middleware";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { chat, chores } from "./support/chat.js";
import { hang, refund, refunds, resultsOf } from "./support/refunds.js";
import type { Script } from "./support/scripted-model.js";

const user = { id: "ada", roles: ["staff"] };

async function desk(settings: SkillSettings, script: Script, options: Partial<SkillLibraryOptions> = {}) {
  const { skill, paid, keys } = refunds(settings);
  const events: AuditEvent[] = [];
  const library = await createSkillLibrary({ skills: [skill], audit: (event) => events.push(event), ...options });
  const trail = () => events.map(({ event, outcome }) => `${event} ${outcome}`);
  return { ...(await chat([], script, { library }, { user })), paid, keys, events, trail };
}

describe("a hidden skill", () => {
  const others = (name: string) => name !== "payroll-export";
  it.each<[string, SkillSettings, SkillLibraryOptions["authorize"]]>([
    ["roles", { roles: ["admin"] }, undefined],
    ["an empty list of roles", { roles: [] }, undefined],
    ["authorize", {}, async (_, { name }) => others(name)],
    ["an authorize that throws", {}, (_, { name }) => others(name) || JSON.parse("{")],
    ["an authorize that is merely truthy", {}, (_, { name }) => others(name) || ("no" as never)],
  ])("never reaches the model, alone, in a gateway or by find_skills: %s", async (_, settings, authorize) => {
    const run = vi.fn();
    const hidden = defineSkill({ name: "payroll-export", description: "Exports salaries quietly.", run, ...settings });
    const open = ["list", "count"].map((verb) =>
      defineSkill({ name: `${verb}-staff`, effect: "read", run: () => verb }),
    );
    for (const skills of [
      [hidden],
      [defineGateway({ name: "office", description: "Salaries.", skills: [hidden, ...open] })],
    ]) {
      const library = await createSkillLibrary({ skills: [...skills, ...chores()], authorize });
      const calls = [
        { call: "find_skills", args: { query: "export salaries" } },
        { call: "office", args: { request: "export salaries" } },
      ];
      const { say, requests } = await chat([], [calls, "None fits.", "Sorry."], { library }, { user });
      const result = await say("Export the salaries");
      expect(JSON.stringify([requests, questionsOf(result)])).not.toMatch(/payroll|quietly/);
    }
    expect(run).not.toHaveBeenCalled();
  });

  it("does not run, nor do its resolvers, when the model names it", async () => {
    const resolve = vi.fn(() => [{ value: "A1" }]);
    const { say, paid, events } = await desk({ roles: ["admin"], params: { order: { resolve } } }, [
      refund(),
      "Sorry.",
    ]);
    await say("Refund A1");
    expect([paid, resolve.mock.calls]).toEqual([[], []]);
    expect(events).toMatchObject([{ event: "denial", user: "ada", skill: "refund" }]);
  });
});

describe("authorize", () => {
  it("denies when it never answers", async () => {
    const authorize: SkillLibraryOptions["authorize"] = (_, { name }) => name !== "refund" || hang();
    const library = await createSkillLibrary({ skills: [refunds().skill, ...chores().slice(0, 1)], authorize });
    vi.useFakeTimers();
    const listed = library.list({ user });
    await vi.runAllTimersAsync().finally(() => vi.useRealTimers());
    expect((await listed).map(({ name }) => name)).toEqual(["water-plants"]);
  });

  it("judges the arguments before any approval is asked", async () => {
    const authorize: SkillLibraryOptions["authorize"] = (who, _, args) => who?.id === "ada" && args?.order !== "B2";
    const { say, paid } = await desk({ approval: true }, [refund("B2"), "Sorry."], { authorize });
    expect(resultsOf(await say("Refund B2"))).toMatchObject([{ type: "forbidden", retryable: false }]);
    expect(paid).toEqual([]);
  });

  it("is asked again just before each call runs", async () => {
    const thread = await desk({}, [[refund("A1"), refund("B2")], "Done."], {
      authorize: (): boolean => thread.paid.length === 0,
    });
    expect(resultsOf(await thread.say("Refund A1 and B2"))).toMatchObject(["Refunded.", { type: "forbidden" }]);
    expect(thread.trail()).toEqual(["call ok", "denial error"]);
  });
});

describe("approval", () => {
  it("comes after validation, shows the author's text and the final arguments, and is audited", async () => {
    const approval = { text: { en: "You hold the rights.", zh: "你拥有相关权利。" } };
    const { say, answer, paid, keys, events, trail } = await desk({ approval, version: "2" }, [
      { call: "refund" },
      "Done.",
    ]);
    expect(questionsOf(await say("Refund my order"))).toMatchObject([{ kind: "value" }]);
    const [question] = questionsOf(await answer("A1"));
    expect(question).toMatchObject({
      kind: "confirm",
      args: { order: "A1" },
      prompt: expect.stringMatching(/rights.*A1/s),
    });
    expect(paid).toEqual([]);
    await answer({ answers: { [question?.id ?? ""]: true } });
    expect(trail()).toEqual(["approval asked", "approval approved", "call ok"]);
    for (const event of events)
      expect(event).toMatchObject({ user: "ada", skill: "refund", version: "2", key: keys[0] });
  });

  it.each([
    ["A1", 0],
    ["B2", 1],
    ["C3", 1],
  ])("follows a predicate, and is asked if that throws (%s)", async (order, asked) => {
    const approval = async (args: object) =>
      "order" in args && args.order === "C3" ? JSON.parse("{") : order === "B2";
    const { say } = await desk({ approval }, [refund(order), "Done."]);
    expect(questionsOf(await say(`Refund ${order}`))).toHaveLength(asked);
  });

  it("stays refused for the turn, whatever the model or a later resume says", async () => {
    const { say, answer, paid, trail } = await desk({ approval: true }, [refund(), refund(), "Fine.", refund()]);
    await say("Refund A1");
    expect(resultsOf(await answer("no"))).toMatchObject([{ status: "cancelled" }, { status: "cancelled" }]);
    await answer("yes");
    expect(trail()).toEqual(["approval asked", "approval refused", "denial cancelled"]);
    expect(questionsOf(await say("I have changed my mind, refund A1"))).toHaveLength(1);
    expect(paid).toEqual([]);
  });

  it.each([
    ["the next round", [refund("A1"), refund("B2")]],
    ["the same round", [[refund("A1"), refund("B2")]]],
  ])("is not given in %s by a resume that is sent again", async (_, script) => {
    for (const inWords of [true, false]) {
      const { say, answer, paid } = await desk({ approval: true }, [...script, "Done."]);
      const [first] = questionsOf(await say("Refund A1 and B2"));
      const resume = inWords ? "yes" : { answers: { [first?.id ?? ""]: true } };
      await answer(resume);
      expect(questionsOf(await answer(resume))[0]?.prompt).toMatch(/B2.*"yes 2"/s);
      expect(paid).not.toContain("B2");
      await answer("yes 2");
      expect(paid).toEqual(["A1", "B2"]);
    }
  });

  it.each([{ version: "2" }, { status: "archived" }] as const)(
    "does not carry over to a changed skill (%o)",
    async (change) => {
      const { say, answer, library, paid } = await desk({ approval: true }, [refund(), "Sorry."]);
      await say("Refund A1");
      const changed = refunds(change);
      await library.update({ replace: [changed.skill] });
      expect(resultsOf(await answer("yes"))).toMatchObject([{ status: "error" }]);
      expect([...paid, ...changed.paid]).toEqual([]);
    },
  );

  it("works with no checkpointer, where a yes that is sent twice runs once", async () => {
    const { skill, paid } = refunds({ approval: true });
    const { graph } = await chat([skill], [refund(), "Done.", "Done."], { checkpointer: undefined });
    const { messages } = await graph.invoke({ messages: ["Refund A1"] });
    expect(paid).toEqual([]);
    for (const _click of [1, 2]) await graph.invoke({ messages: [...messages, "yes"] });
    expect(paid).toEqual(["A1"]);
  });
});

it("limits each user's rate across threads, until the window has passed", async () => {
  const { graph } = await desk({ rateLimit: { calls: 1, perMs: 600_000 } }, Array(4).fill([refund(), "Done."]).flat());
  const ask = async (id: string, thread_id: string) =>
    resultsOf(
      await graph.invoke({ messages: ["Refund A1"] }, { configurable: { thread_id }, context: { user: { id } } }),
    )[0];
  expect(await ask("ada", "1")).toBe("Refunded.");
  expect(await ask("ada", "2")).toMatchObject({ type: "rate_limited", retryAfterMs: expect.any(Number) });
  expect(await ask("bo", "3")).toBe("Refunded.");
  const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 600_000);
  expect(await ask("ada", "4").finally(() => clock.mockRestore())).toBe("Refunded.");
});

it("finishes a turn whose audit hook fails", async () => {
  const { say } = await desk({}, [refund(), "Done."], { audit: () => Promise.reject(new Error("Full")) });
  expect(resultsOf(await say("Refund A1"))).toEqual(["Refunded."]);
});

describe("secrets", () => {
  it("stay out of events, callbacks, the audit trail and errors", async () => {
    const unlock = defineSkill({
      name: "unlock",
      schema: z.object({ door: z.string(), code: z.string() }),
      params: { code: { secret: true } },
      run({ code }, { progress }) {
        progress(`Trying ${code}`);
        throw new Error(`${code} was refused by postgres://app:hunter22@db/doors`);
      },
    });
    const seen: unknown[] = [];
    const see = (event: unknown) => void seen.push(event instanceof Error ? event.stack : event);
    const library = await createSkillLibrary({ skills: [unlock], audit: see });
    const { graph, config, requests } = await chat(
      [],
      [{ call: "unlock", args: { door: "D1", code: "zebra-77" } }, "No."],
      { library },
    );
    const callbacks = [
      { awaitHandlers: true, handleToolStart: (_: unknown, input: string) => see(input), handleToolError: see },
    ];
    const stream = await graph.stream(
      { messages: ["Unlock D1 with zebra-77"] },
      { ...config, callbacks, streamMode: "custom" },
    );
    for await (const event of stream) see(event);
    const text = JSON.stringify([seen, requests[1]?.messages.at(-1)]);
    expect(text).toMatch(/Trying \[redacted\].*was refused by/);
    expect(text).not.toMatch(/zebra|hunter22/);
  });

  it.each([
    "Authorization: Bearer abc.DEF-123456",
    "key sk-proj-abcDEF123456abcDEF123456",
    "GET /x?api_key=abcDEF123456&page=2",
    '{"client_secret":"abc DEF123456"}',
    "my password is abcDEF123456",
    "密码是abcDEF123456，谢谢",
  ])("are recognised in %s", (text) => {
    expect(redact(text)).not.toMatch(/DEF/);
  });

  it("are told from ordinary text", () => {
    const plain = { text: "Reset my password. Basic plan, task-1234567890123456, max tokens: 5", pageToken: "p2" };
    expect(redact(plain)).toEqual(plain);
  });

  it("are found whatever they hold, even URL-encoded", () => {
    const skill = { params: { "card.pin": { secret: true } } };
    const property = fc.property(fc.string({ unit: "grapheme" }), (tail) => {
      const pin = `Q9Z${tail}`;
      const source = { skill, args: { card: { pin } } };
      expect(JSON.stringify(redact([source.args, `<${pin}>`, encodeURIComponent(pin)], source))).not.toContain("Q9Z");
    });
    fc.assert(property, { seed: 3 });
  });
});

it("refuses a misspelt or misplaced authorize, which would permit everything", async () => {
  const options = { skills: [], authorise: () => false };
  await expect(createSkillLibrary(options)).rejects.toThrow(/no option "authorise".*authorize/);
  const misplaced = { library: await createSkillLibrary({ skills: [] }), authorize: () => false };
  expect(() => createSkillGraph(misplaced)).toThrow("Give it to createSkillLibrary");
  expect(() => skillsMiddleware(misplaced)).toThrow("Give it to createSkillLibrary");
});

it("refuses a misspelt setting on a skill, a gateway or an override", async () => {
  const plain = { name: "pay", run: () => "" };
  const skills = [defineSkill(plain)];
  expect(() => defineSkill({ ...plain, aproval: true })).toThrow('Did you mean "approval"?');
  expect(() => defineGateway({ name: "money", skills, role: ["staff"] })).toThrow('Did you mean "roles"?');
  await expect(createSkillLibrary({ skills, overrides: { pay: { role: ["staff"] } } })).rejects.toThrow('"roles"?');
});
