import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { interrupt } from "@langchain/langgraph";
import { defineGateway, defineSkill, questionsOf, requestIdOf, type SkillSettings } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chores, roomBooking } from "./support/chat.js";
import { chatOn, HOSTS, type Host } from "./support/hosts.js";
import { lastContent, toolNames } from "./support/scripted-model.js";

const book = (args: object | string = {}) => ({ call: "meeting-book-room", args });
const refundCall = { call: "refund", args: { orderId: "A-1042" } };

function refunds(settings: SkillSettings = {}, wait = false) {
  const keys: string[] = [];
  const run = async (_: unknown, { idempotencyKey }: { idempotencyKey: string }) => {
    keys.push(idempotencyKey);
    return wait ? new Promise(() => {}) : "Refunded.";
  };
  return { keys, skill: defineSkill({ name: "refund", schema: z.object({ orderId: z.string() }), run, ...settings }) };
}

describe.each(Object.keys(HOSTS) as Host[])("on %s", (host) => {
  it("offers the skills that fit, and runs one in two model calls", async () => {
    const { skill, booked } = roomBooking();
    const { say, requests } = await chatOn(host, { skills: [skill, ...chores()] }, [
      book({ room: "Maple" }),
      "Booked.",
    ]);
    const { messages } = await say("Book the Maple meeting room");
    expect(booked).toEqual(["Maple"]);
    expect(toolNames(requests[0])).toEqual(expect.arrayContaining(["meeting-book-room", "find_skills"]));
    expect(toolNames(requests[0])).not.toContain("bake-bread");
    expect(toolNames(requests[1])).toEqual(toolNames(requests[0]));
    expect(messages.map(({ text }) => text)).toEqual(["Book the Maple meeting room", "", "Booked Maple.", "Booked."]);
  });

  it("runs a skill only once find_skills has offered it", async () => {
    const { skill, booked } = roomBooking();
    const find = { call: "find_skills", args: { query: "book a meeting room" } };
    const { say, requests } = await chatOn(host, { skills: [skill, ...chores()] }, [
      book({ room: "Maple" }),
      find,
      book({ room: "Maple" }),
      "Done.",
    ]);
    await say("Feed the cats in Maple");
    expect(JSON.parse(lastContent(requests[1])).type).toBe("unknown_skill");
    expect(booked).toEqual(["Maple"]);
  });

  const written = '{"name": "meeting-book-room", "arguments": {"room": "Maple"}}';

  it.each([
    written,
    `<tool_call>\n${written}\n</tool_call>`,
    `\`\`\`json\n${written.replace("arguments", "parameters")}\n\`\`\``,
  ])("runs a read that the model wrote as its reply, once (%#)", async (text) => {
    const { skill, booked } = roomBooking({ effect: "read" });
    const { messages } = await (await chatOn(host, { skills: [skill] }, [text, text])).say("Maple room, please");
    expect(booked).toEqual(["Maple"]);
    expect(messages.map(({ text }) => text)).toEqual(["Maple room, please", "", "Booked Maple.", text]);
  });

  it.each([
    ["yes", ["Maple"]],
    ["no", []],
  ])("confirms a write that the model wrote as its reply, and heeds a %s", async (reply, expected) => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chatOn(host, { skills: [skill] }, [written, written]);
    expect(questionsOf(await say("Maple room, please"))).toMatchObject([{ kind: "confirm", args: { room: "Maple" } }]);
    expect(booked).toEqual([]);
    expect(questionsOf(await answer(reply))).toEqual([]);
    expect(booked).toEqual(expected);
  });

  it("confirms a write that the model wrote as a call of its gateway", async () => {
    const { skill, booked } = roomBooking();
    const gateway = defineGateway({ name: "rooms", description: "Books rooms.", skills: [skill] });
    const script = ['{"name": "rooms", "arguments": {"request": "Book Maple"}}', book({ room: "Maple" })];
    const { say } = await chatOn(host, { skills: [gateway] }, script);
    expect(questionsOf(await say("Book Maple"))).toMatchObject([{ kind: "confirm" }]);
    expect(booked).toEqual([]);
  });

  it.each([
    ["a call among other words", `You could send ${written}`],
    ["a tool's definition", '{"name": "meeting-book-room", "description": "Books.", "parameters": {}}'],
  ])("leaves %s in a reply as text", async (_, text) => {
    const { skill, booked } = roomBooking({ effect: "read" });
    const { messages } = await (await chatOn(host, { skills: [skill] }, [text])).say(
      "Show the call for the Maple room",
    );
    expect(booked).toEqual([]);
    expect(messages.at(-1)?.text).toBe(text);
  });

  it.each([
    ["searching", { call: "find_skills", args: { query: "zorvex" } }, 7],
    ["calling a skill that is not offered", book({ room: "Maple" }), 4],
  ])("ends the turn of a model that keeps %s", async (_, step, modelCalls) => {
    const { say, requests } = await chatOn(host, { skills: [roomBooking().skill, ...chores()] }, Array(20).fill(step));
    expect((await say("Feed the cats")).messages.at(-1)?.text).toContain("I stopped");
    expect(requests).toHaveLength(modelCalls);
  });

  it("asks about an invented value, asks again after a useless answer, and records the value used", async () => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chatOn(host, { skills: [skill] }, [book({ room: "room_3" }), "Booked."]);
    const [question] = questionsOf(await say("Book a room"));
    expect(question).toMatchObject({ skill: "meeting-book-room", param: "room" });
    expect(questionsOf(await answer({ answers: { other: "Cedar" } }))).toMatchObject([{ id: question.id }]);
    expect(booked).toEqual([]);
    const { messages } = await answer({ answers: { [question.id]: "Maple" } });
    expect(booked).toEqual(["Maple"]);
    expect(messages.filter(AIMessage.isInstance).flatMap(({ tool_calls }) => tool_calls)).toMatchObject([
      { args: { room: "Maple" } },
    ]);
  });

  it("takes a value from the system prompt", async () => {
    const { skill, keys } = refunds();
    await (
      await chatOn(host, { skills: [skill] }, [refundCall, "Done."], { systemPrompt: "The open order is A-1042." })
    ).say("Refund it");
    expect(keys).toHaveLength(1);
  });

  it("runs nothing after a cancel or a change of subject", async () => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chatOn(host, { skills: [skill] }, [book(), "Cancelled.", book(), "Hello."]);
    await say("Book a room");
    await answer({ cancel: true });
    await say("Book a room after all");
    const { messages } = await say("Just say hello");
    expect(messages.at(-1)?.text).toBe("Hello.");
    expect(messages.filter(ToolMessage.isInstance)).toHaveLength(
      messages.flatMap((message) => message.tool_calls ?? []).length,
    );
    expect(booked).toEqual([]);
  });

  it("takes an answer that changes the subject as a new request", async () => {
    const { skill, booked } = roomBooking();
    const { say, answer, requests } = await chatOn(host, { skills: [skill, ...chores()] }, [
      book(),
      { call: "bake-bread" },
      "Baked.",
    ]);
    await say("Book a meeting room");
    expect((await answer("Actually, can you bake some bread instead?")).messages.at(-1)?.text).toBe("Baked.");
    expect(lastContent(requests[2])).toBe("did bake bread");
    expect(booked).toEqual([]);
  });

  it.each([
    ["yes", 1],
    ["no", 0],
  ])("waits for approval: %s", async (reply, count) => {
    const { skill, keys } = refunds({ approval: true });
    const { say, answer } = await chatOn(host, { skills: [skill] }, [refundCall, "Done."]);
    expect(questionsOf(await say("Refund A-1042"))).toMatchObject([{ kind: "confirm", args: refundCall.args }]);
    expect(keys).toEqual([]);
    await answer(reply);
    expect(keys).toHaveLength(count);
  });

  it("gets an approval with no checkpointer", async () => {
    const { skill, keys } = refunds({ approval: true });
    const { say, invoke } = await chatOn(host, { skills: [skill] }, [refundCall, "Done."], { checkpointer: undefined });
    const { messages } = await say("Refund A-1042");
    expect(messages.map(({ type }) => type)).toEqual(["human", "ai"]);
    expect(keys).toEqual([]);
    expect((await invoke({ messages: [...messages, new HumanMessage("yes")] })).messages.at(-1)?.text).toBe("Done.");
    expect(keys).toHaveLength(1);
  });

  it("pays a refund that timed out once, though the model tries again", async () => {
    const { skill, keys } = refunds({ timeoutMs: 30 }, true);
    const { say, requests } = await chatOn(host, { skills: [skill] }, [refundCall, refundCall, "Unsure."]);
    await say("Refund A-1042");
    expect(JSON.parse(lastContent(requests[1])).status).toBe("unknown");
    expect(keys).toHaveLength(1);
  });

  it("runs a new request for the same write, under a new key", async () => {
    const { skill, keys } = refunds();
    const { say } = await chatOn(host, { skills: [skill] }, [refundCall, "Done.", refundCall, "Done."]);
    await say("Refund A-1042");
    await say("Refund A-1042 once more");
    expect(new Set(keys).size).toBe(2);
  });

  it.each([
    [["finance"], 1],
    [["staff"], 0],
  ])("shows and runs a skill by role: %s", async (roles, count) => {
    const { skill, keys } = refunds({ roles: ["finance"] });
    const { say, requests } = await chatOn(
      host,
      { skills: [skill, roomBooking().skill] },
      [refundCall, "Done."],
      {},
      { user: { id: "a", roles } },
    );
    await say("Pay back A-1042");
    expect(JSON.stringify(requests[0]).includes("refund")).toBe(count === 1);
    expect(keys).toHaveLength(count);
  });

  it("keeps the model's order of writes, and runs no sibling twice when one pauses", async () => {
    const log: string[] = [];
    const write = (name: string, ms: number) =>
      defineSkill({ name, run: () => new Promise((done) => setTimeout(() => done(log.push(name)), ms)) });
    const pause = tool(() => log.push(interrupt("Go on?")), { name: "pause", schema: z.object({}) });
    const calls = ["slow", "quick", "pause"].map((call) => ({ call }));
    const { say, answer } = await chatOn(host, { skills: [write("slow", 60), write("quick", 0), pause] }, [
      calls,
      "Done.",
    ]);
    await say("Do all three");
    await answer("resumed");
    expect(log).toEqual(["slow", "quick", "resumed"]);
  });

  it("refuses an unknown time zone by name", async () => {
    const { say, library } = await chatOn(
      host,
      { skills: [roomBooking().skill] },
      [],
      {},
      { timeZone: "Mars/Olympus" },
    );
    await expect(say("Book a room tomorrow")).rejects.toThrow(/"Mars\/Olympus".*IANA/);
    const call = { name: "meeting-book-room", args: {} };
    await expect(library.checkCall(call, { messages: "Book it", timeZone: "Mars/Olympus" })).rejects.toThrow(/IANA/);
  });

  it("sends malformed JSON back to the model", async () => {
    const { skill, booked } = roomBooking();
    await (await chatOn(host, { skills: [skill] }, [book("{room: Maple"), book({ room: "Maple" }), "Booked."])).say(
      "Book Maple",
    );
    expect(booked).toEqual(["Maple"]);
  });

  it("ends with a reply at the round budget", async () => {
    const { say } = await chatOn(host, { skills: chores().slice(0, 1) }, Array(3).fill({ call: "water-plants" }), {
      maxRounds: 2,
    });
    expect((await say("Water the plants for ever")).messages.at(-1)?.text).toContain("stopped");
  });

  it("goes through a gateway to its child", async () => {
    const { skill, booked } = roomBooking();
    const gateway = defineGateway({ name: "office", skills: [skill, ...chores().slice(0, 2)] });
    await (await chatOn(host, { skills: [gateway] }, [{ call: "office" }, book({ room: "Maple" }), "Booked."])).say(
      "Book the Maple meeting room",
    );
    expect(booked).toEqual(["Maple"]);
  });

  it("leaves one trace for a turn, however often it pauses", async () => {
    const records: unknown[] = [];
    const { skill } = roomBooking({ version: "2", approval: true });
    const { say, answer } = await chatOn(host, { skills: [skill], trace: (record) => records.push(record) }, [
      book(),
      "Booked.",
    ]);
    await say("Book a room");
    await answer("Maple");
    const result = await answer("yes");
    expect(records).toMatchObject([
      {
        requestId: requestIdOf(result),
        threadId: "thread",
        input: "Book a room",
        candidates: [{ name: "meeting-book-room" }],
        calls: [
          {
            version: "2",
            args: { room: "Maple" },
            questions: [{ param: "room" }, { kind: "confirm" }],
            status: "ok",
            summary: "Booked Maple.",
          },
        ],
        outcome: "replied",
        tokens: { input: 20, output: 10 },
      },
    ]);
  });
});
