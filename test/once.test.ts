import { setTimeout as sleep } from "node:timers/promises";
import { HumanMessage } from "@langchain/core/messages";
import { Command, interrupt, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { type AuditEvent, createSkillLibrary, defineSkill, questionsOf, type SkillSettings } from "skillgraph";
import { describe, expect, it, vi } from "vitest";
import { z } from "zod";
import { chat } from "./support/chat.js";
import { hang, httpError, refund, refunds, resultsOf, throwing } from "./support/refunds.js";
import { lastContent } from "./support/scripted-model.js";

const UNKNOWN = "It is not known whether refund went through";

/** A copy of what has been saved, which is all that a killed process leaves. */
function afterCrash({ storage, writes }: MemorySaver): MemorySaver {
  return Object.assign(new MemorySaver(), structuredClone({ storage, writes }));
}

/** Crashes just after the refund is paid, and returns the same thread in a new process. */
async function crashed(settings: SkillSettings, script: Parameters<typeof chat>[1] = ["Done."]) {
  const checkpointer = new MemorySaver();
  let saved = checkpointer;
  const before = refunds(settings, () => {
    saved = afterCrash(checkpointer);
  });
  await (await chat([before.skill], [refund(), "Done."], { checkpointer })).say("Refund A1");
  const after = refunds(settings);
  const thread = await chat([after.skill], script, { checkpointer: saved });
  return { ...thread, before, after, resume: () => thread.graph.invoke(null, thread.config) };
}

describe("a write that times out", () => {
  it("is paid once, is aborted, and is unknown to the model and the user", async () => {
    let signal: AbortSignal | undefined;
    const { skill, paid } = refunds({ timeoutMs: 20, retries: 5 }, (context) => {
      signal = context.signal;
      return hang();
    });
    const result = await (await chat([skill], [refund(), "All done!"])).say("Refund A1");
    expect(paid).toEqual(["A1"]);
    expect(signal?.aborted).toBe(true);
    expect(resultsOf(result)).toMatchObject([{ status: "unknown", type: "timeout", retryable: false }]);
    expect(result.messages.at(-1)?.text).toContain(UNKNOWN);
  });

  it.each([
    ["no", 1],
    ["yes", 2],
  ])("is sent again only if the user agrees (%s)", async (reply, times) => {
    const { skill, paid, keys } = refunds({ timeoutMs: 20 }, hang);
    const { say, answer } = await chat([skill], [refund(), refund(), "Sorry."]);
    expect(questionsOf(await say("Refund A1"))[0]?.prompt).toContain("already sent");
    expect(paid).toHaveLength(1);
    await answer(reply);
    expect(new Set(keys).size).toBe(times);
  });

  it("is retried under one key if it is idempotent, and stays unknown though the retry is refused", async () => {
    const { skill, keys } = refunds({ idempotent: true, timeoutMs: 20 }, () =>
      keys.length === 1 ? hang() : Promise.reject(httpError(409)),
    );
    const result = await (await chat([skill], [refund(), "Sorry."])).say("Refund A1");
    expect(keys).toEqual([keys[0], keys[0]]);
    expect(resultsOf(result)).toMatchObject([{ status: "unknown" }]);
  });

  it("has its late result recorded, and shown in the next turn", async () => {
    let finish = (_: string) => {};
    const events: AuditEvent[] = [];
    const { skill } = refunds({ timeoutMs: 20 }, () => new Promise((resolve) => (finish = resolve)));
    const library = await createSkillLibrary({ skills: [skill], audit: (event) => events.push(event) });
    const { say, requests } = await chat([], [refund(), "Unsure.", "It did."], { library });
    await say("Refund A1");
    finish("Paid late.");
    await vi.waitFor(() => expect(events.at(-1)).toMatchObject({ event: "late", outcome: "ok", key: events[0]?.key }));
    expect(resultsOf(await say("Did it work?"))).toEqual(["Paid late."]);
    expect(requests[2]?.messages.find(({ role }) => role === "tool")?.content).toBe("Paid late.");
  });

  it.each([
    ["found", { happened: true, result: "Found it." }, throwing(httpError(504)), "Found it."],
    ["absent", { happened: false }, throwing(httpError(504)), { type: "not_applied", retryable: true }],
    ["absent, but still on its way", { happened: false }, hang, { status: "unknown" }],
    ["not to be told", undefined, hang, { status: "unknown" }],
  ] as const)("is settled by reconcile: %s", async (_, found, after, expected) => {
    const { skill, paid } = refunds({ timeoutMs: 20, reconcile: () => found }, after);
    expect(resultsOf(await (await chat([skill], [refund(), "Done."])).say("Refund A1"))).toMatchObject([expected]);
    expect(paid).toHaveLength(1);
  });
});

describe("a write that is cut off", () => {
  it("by a crash is unknown, and is not sent again", async () => {
    const { resume, after } = await crashed({});
    const result = await resume();
    expect(after.paid).toEqual([]);
    expect(resultsOf(result)).toMatchObject([{ status: "unknown", type: "interrupted" }]);
    expect(result.messages.at(-1)?.text).toContain(UNKNOWN);
  });

  it("is sent again under the same key if it is idempotent", async () => {
    const { resume, before, after } = await crashed({ idempotent: true });
    expect(resultsOf(await resume())).toEqual(["Refunded."]);
    expect(after.keys).toEqual(before.keys);
  });

  it.each([true, false])("is sent again only if reconcile says that it did not happen (%s)", async (happened) => {
    const { resume, after } = await crashed({ reconcile: () => ({ happened }) });
    expect(resultsOf(await resume())).toEqual([happened ? "It went through." : "Refunded."]);
    expect(after.paid).toHaveLength(happened ? 0 : 1);
  });

  it("is not reported as denied when the skill has since been withdrawn", async () => {
    const { resume, library } = await crashed({});
    await library.update({ remove: ["refund"] });
    expect(resultsOf(await resume())).toMatchObject([{ status: "unknown" }]);
  });

  it("is told to a user who writes again without resuming", async () => {
    const { say, after } = await crashed({}, ["Hello."]);
    expect((await say("Anyone there?")).messages.at(-1)?.text).toContain(UNKNOWN);
    expect(after.paid).toEqual([]);
  });

  it("by cancelling the run is unknown, and the writes after it wait for the resume", async () => {
    const controller = new AbortController();
    const { skill, paid } = refunds({}, () => {
      if (paid.length > 1) return "Refunded.";
      controller.abort();
      return hang();
    });
    const { graph, config } = await chat([skill], [[refund("A1"), refund("B2")], "Done."]);
    const run = graph.invoke({ messages: ["Refund A1 and B2"] }, { ...config, signal: controller.signal });
    await expect(run).rejects.toThrow();
    expect(paid).toEqual(["A1"]);
    expect(resultsOf(await graph.invoke(null, config))).toMatchObject([{ status: "unknown" }, "Refunded."]);
    expect(paid).toEqual(["A1", "B2"]);
  });

  it("is known to a parent that saves slowly, in the background", async () => {
    const checkpointer = new MemorySaver();
    const put = checkpointer.put.bind(checkpointer);
    checkpointer.put = async (...given) => {
      if (given[0].configurable?.checkpoint_ns === "") await sleep(200);
      return put(...given);
    };
    let saved = checkpointer;
    const { skill, paid } = refunds({}, () => {
      saved = afterCrash(checkpointer);
    });
    const { graph, config } = await chat([skill], [refund(), "Done.", "Unsure."], { checkpointer: undefined });
    const parent = new StateGraph(MessagesAnnotation).addNode("agent", graph).addEdge(START, "agent");
    await parent.compile({ checkpointer }).invoke({ messages: ["Refund A1"] }, config);
    const resumed = await parent.compile({ checkpointer: saved }).invoke(null, config);
    expect(resultsOf(resumed)).toMatchObject([{ status: "unknown" }]);
    expect(paid).toEqual(["A1"]);
  });
});

describe("an identical write", () => {
  it("twice in one reply runs once, and again if the user confirms", async () => {
    const { skill, paid } = refunds();
    const { say, answer } = await chat([skill], [[refund(), refund()], refund(), "Done."]);
    expect(resultsOf(await say("Refund A1"))).toMatchObject(["Refunded.", { type: "duplicate" }]);
    expect(paid).toEqual(["A1"]);
    await answer("yes");
    expect(paid).toEqual(["A1", "A1"]);
  });

  it("is a repeat though other writes come between", async () => {
    const { skill, paid } = refunds();
    const both = [refund("A1"), refund("B2")];
    expect(questionsOf(await (await chat([skill], [both, both])).say("Refund A1 and B2"))).toHaveLength(2);
    expect(paid).toEqual(["A1", "B2"]);
  });

  it("runs for a new request, and in another thread, under a new key though the provider's id is the same", async () => {
    const { skill, keys } = refunds();
    const { say, graph } = await chat([skill], Array(3).fill([refund(), "Done."]).flat());
    const message = new HumanMessage({ id: "1", content: "Refund A1" });
    await say("Refund A1");
    await graph.invoke({ messages: [message] }, { configurable: { thread_id: "thread" } });
    await graph.invoke({ messages: [message] }, { configurable: { thread_id: "other" } });
    expect(new Set(keys).size).toBe(3);
  });

  it("runs without a question after a failure that changed nothing", async () => {
    const { skill, paid } = refunds({}, () => (paid.length === 1 ? Promise.reject(httpError(429)) : "Refunded."));
    const result = await (await chat([skill], [refund(), refund(), "Done."])).say("Refund A1");
    expect(resultsOf(result)).toMatchObject([{ type: "rate_limited", retryable: true }, "Refunded."]);
  });

  const on = { call: "lamp", args: { to: "on" } };
  it.each([
    ["in one reply", [[on, { call: "lamp", args: { to: "off" } }, on]]],
    ["in three rounds", [on, { call: "lamp", args: { to: "off" } }, on]],
    ["by two skills", [{ call: "lamp-on" }, { call: "lamp-off" }, { call: "lamp-on" }]],
  ])("is no repeat after it was undone: on, off, on %s", async (_, script) => {
    const log: string[] = [];
    const skills = [
      defineSkill({ name: "lamp", schema: z.object({ to: z.enum(["on", "off"]) }), run: ({ to }) => log.push(to) }),
      ...["on", "off"].map((to) => defineSkill({ name: `lamp-${to}`, run: () => log.push(to) })),
    ];
    await (await chat(skills, [...script, "Done."])).say("Lamp on, then off, then on");
    expect(log).toEqual(["on", "off", "on"]);
  });

  it("is still a repeat after an opposite action on something else", async () => {
    const log: string[] = [];
    const skills = ["room-book", "order-cancel"].map((name) => defineSkill({ name, run: () => log.push(name) }));
    const script = ["room-book", "order-cancel", "room-book"].map((call) => ({ call }));
    expect(questionsOf(await (await chat(skills, script)).say("Book, and cancel the order"))).toHaveLength(1);
    expect(log).toEqual(["room-book", "order-cancel"]);
  });

  it("does not run again when the turn is replayed from before the model spoke", async () => {
    const { skill, paid } = refunds();
    const { say, graph, config } = await chat([skill], [refund(), "Done.", refund(), "Done again."]);
    await say("Refund A1");
    let first = config as object;
    for await (const state of graph.getStateHistory(config))
      if (state.next[0] === "classifyDomain") first = state.config;
    const replayed = await graph.invoke(null, first);
    expect(replayed.messages.map(({ text }) => text).slice(2)).toEqual(["Refunded.", "Done again."]);
    expect(paid).toEqual(["A1"]);
  });

  it("runs once when an approval is clicked twice", async () => {
    const { skill, paid } = refunds({ approval: true }, () => sleep(20, "Refunded."));
    const { say, answer } = await chat([skill], [refund(), "Done.", "Done."]);
    await say("Refund A1");
    expect((await Promise.all([answer("yes"), answer("yes")])).map(resultsOf)).toEqual([["Refunded."], ["Refunded."]]);
    expect(paid).toEqual(["A1"]);
  });
});

describe("checkpoints", () => {
  it.each([
    [{}, 3],
    [{ durability: "sync" }, 9],
    [{ streamMode: "debug" }, 9],
  ] as const)("are few, unless the caller wants every step (%o)", async (options, count) => {
    const { graph, config } = await chat([refunds().skill], [refund(), "Done."]);
    await graph.invoke({ messages: ["Refund A1"] }, { ...config, ...options });
    const history = [];
    for await (const state of graph.getStateHistory(config)) history.push(state);
    expect(history).toHaveLength(count);
    expect(history[0]?.values.messages).toHaveLength(4);
    const parents = history.map(({ parentConfig }) => parentConfig?.configurable?.checkpoint_id);
    expect(parents).toEqual([...history.slice(1).map((state) => state.config.configurable?.checkpoint_id), undefined]);
  });

  it("must be saved, or no write is sent", async () => {
    const checkpointer = new MemorySaver();
    vi.spyOn(checkpointer, "put").mockRejectedValueOnce(new Error("Disk full"));
    const { skill, paid } = refunds();
    await expect((await chat([skill], [refund()], { checkpointer })).say("Refund A1")).rejects.toThrow(
      /Disk full|Multiple/,
    );
    expect(paid).toEqual([]);
  });

  it("keep a finished write when the user cancels the reply and writes again", async () => {
    const controller = new AbortController();
    const cancel = () => {
      controller.abort();
      return "Unheard.";
    };
    const { graph, config, say } = await chat([refunds().skill], [refund(), cancel, "Hello."]);
    await expect(graph.invoke({ messages: ["Refund A1"] }, { ...config, signal: controller.signal })).rejects.toThrow();
    const result = await say("Hello");
    expect([resultsOf(result), result.messages.at(-1)?.text]).toEqual([["Refunded."], "Hello."]);
  });
});

describe("a round", () => {
  it("lets identical reads repeat, under the cap on reads at a time", async () => {
    let [running, most, runs] = [0, 0, 0];
    const peek = defineSkill({
      name: "peek",
      effect: "read",
      async run() {
        most = Math.max(most, ++running);
        await sleep(50);
        running--;
        runs++;
      },
    });
    await (await chat([peek], [Array(7).fill({ call: "peek" }), "Done."], { limits: { parallelReads: 3 } })).say(
      "Peek",
    );
    expect({ most, runs }).toEqual({ most: 3, runs: 7 });
  });

  it("pauses for a skill's interrupt, however long, and neither loses nor repeats a sibling", async () => {
    const { skill, paid } = refunds({}, () => (paid.length === 2 ? Promise.reject(new Error("No.")) : "Refunded."));
    const rateLimit = { calls: 1, perMs: 60_000 };
    const sign = defineSkill({ name: "sign", timeoutMs: 20, rateLimit, run: () => `Signed ${interrupt("Name?")}.` });
    const round = [refund("A1"), refund("B2"), { call: "sign" }, refund("C3")];
    const { say, graph, config } = await chat([skill, sign], [round, "Done."]);
    expect(await say("Refund A1, B2, C3 and sign")).toMatchObject({ __interrupt__: [{ value: "Name?" }] });
    await sleep(40);
    const result = await graph.invoke(new Command({ resume: "Ada" }), config);
    expect(resultsOf(result)).toMatchObject(["Refunded.", { status: "error" }, "Signed Ada.", "Refunded."]);
    expect(paid).toEqual(["A1", "B2", "C3"]);
  });

  it("is resumed after a model outage without its write", async () => {
    const { skill, paid } = refunds();
    const { say, graph, config, requests } = await chat([skill], [refund(), { httpStatus: 503 }, "Done."]);
    await expect(say("Refund A1")).rejects.toThrow(/unavailable/);
    expect((await graph.invoke(null, config)).messages.at(-1)?.text).toBe("Done.");
    expect(lastContent(requests[2])).toBe("Refunded.");
    expect(paid).toEqual(["A1"]);
  });

  it("sends nothing while the ledger is down, and can be resumed", async () => {
    const { skill, paid } = refunds();
    const ledger = {
      read: async () => undefined,
      write: vi.fn().mockRejectedValueOnce(new Error("Down")).mockResolvedValue(undefined),
    };
    const { say, graph, config } = await chat([skill], [refund(), "Done."], { ledger });
    await expect(say("Refund A1")).rejects.toThrow("Down");
    expect(paid).toEqual([]);
    await graph.invoke(null, config);
    expect(paid).toEqual(["A1"]);
  });
});
