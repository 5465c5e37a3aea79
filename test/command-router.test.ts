import { type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { defineSkill, questionsOf } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chat, chores, roomBooking } from "./support/chat.js";

describe("with no model", () => {
  it("runs a clear read and replies with its summary", async () => {
    expect((await (await chat(chores())).say("please feed the cats")).messages.at(-1)?.text).toBe("did feed cats");
  });

  it("asks which when two skills fit", async () => {
    const { say, answer } = await chat(chores());
    const [question] = questionsOf(await say("cats bread"));
    expect(question?.choices?.map(({ value }) => value).sort()).toEqual(["bake-bread", "feed-cats"]);
    expect((await answer("bake-bread")).messages.at(-1)?.text).toBe("did bake bread");
  });

  it("takes a new command in place of a choice", async () => {
    const { say, answer } = await chat(chores());
    await say("cats bread");
    expect((await answer("please mow lawn")).messages.at(-1)?.text).toBe("did mow lawn");
  });

  it("names a prerequisite in the user's language", async () => {
    const { skill } = roomBooking({ description: "预订会议室", requires: ["sign-in"] });
    const signIn = defineSkill({ name: "sign-in", description: "Signs in.", run: () => "" });
    const { messages } = await (await chat([skill, signIn, ...chores()])).say("预订会议室");
    expect(messages.at(-1)?.text).toContain("请先执行：sign-in");
  });

  it("says so when nothing fits, in the user's language", async () => {
    expect((await (await chat(chores())).say("今天天气怎么样")).messages.at(-1)?.text).toBe("没有适合这个请求的技能。");
  });

  it.each([
    'ship order A-1042 by air on March 5, 2031, 3 boxes, "fragile glass"',
    'ship order=A-1042 mode=air day=2031-03-05 boxes=3 note="fragile glass"',
    "发货 Ａ-１０４２，空运，2031年3月5日，3箱，“fragile glass”",
  ])("reads the arguments of %s", async (request) => {
    const ship = defineSkill({
      name: "ship",
      description: "Ships an order. 发货",
      schema: z.object({
        order: z.string().regex(/^A-\d+$/),
        mode: z.enum(["air", "sea"]),
        day: z.iso.date(),
        boxes: z.int(),
        note: z.string(),
      }),
      params: { mode: { synonyms: { air: ["空运"] } } },
      run: () => "shipped",
    });
    expect(questionsOf(await (await chat([ship])).say(request))).toMatchObject([
      { kind: "confirm", args: { order: "A-1042", mode: "air", day: "2031-03-05", boxes: 3, note: "fragile glass" } },
    ]);
  });

  it.each([
    ["search the documents for onboarding checklist", "onboarding checklist"],
    ["find documents about release notes, please", "release notes"],
    ["搜索关于入职流程的文档", "入职流程"],
    ["search the documents", undefined],
  ])("reads a query from %s", async (request, query) => {
    const search = defineSkill({
      name: "search-documents",
      description: "Finds documents. 搜索文档",
      effect: "read",
      schema: z.object({ query: z.string() }),
      run: (args) => `found ${args.query}`,
    });
    const result = await (await chat([search])).say(request);
    expect(questionsOf(result)[0]?.param ?? result.messages.at(-1)?.text).toBe(query ? `found ${query}` : "query");
  });

  it.each([
    ["yes", ["Maple"]],
    ["no", []],
  ])("asks for the rest and confirms a write: %s", async (reply, expected) => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chat([skill]);
    await say("book a meeting room");
    expect(questionsOf(await answer("Maple"))).toMatchObject([{ kind: "confirm" }]);
    expect(booked).toEqual([]);
    await answer(reply);
    expect(booked).toEqual(expected);
  });

  it("holds the same exchange with no checkpointer", async () => {
    const { skill, booked } = roomBooking();
    const { graph } = await chat([skill], undefined, { checkpointer: undefined });
    let messages: BaseMessage[] = [];
    for (const text of ["book a meeting room", "Maple", "yes"])
      ({ messages } = await graph.invoke({ messages: [...messages, new HumanMessage(text)] }));
    expect(booked).toEqual(["Maple"]);
    expect(messages.at(-1)?.text).toBe("Booked Maple.");
  });
});
