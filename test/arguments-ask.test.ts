import { AIMessage, type BaseMessage, HumanMessage } from "@langchain/core/messages";
import { INTERRUPT } from "@langchain/langgraph";
import { createSkillLibrary, defineSkill, questionsOf, type SkillSettings } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chat, roomBooking } from "./support/chat.js";
import { askedOf, checker, holding } from "./support/check.js";
import { lastContent } from "./support/scripted-model.js";

const book = (args: object = {}) => ({ call: "meeting-book-room", args });
const plan = (args: object = {}) => ({ call: "plan", args });
const interruptOf = (result: object) =>
  (result as { [INTERRUPT]: { value: object; response_schema?: object }[] })[INTERRUPT][0];

function planning(settings: SkillSettings = {}) {
  const ran: object[] = [];
  const schema = z.object({
    room: z.string(),
    day: z.iso.date(),
    starts: z.string().regex(/^\d\d:\d\d$/),
    seats: z.int().max(20).optional(),
  });
  return { ran, skill: defineSkill({ name: "plan", schema, run: (args) => ran.push(args), ...settings }) };
}

const ROOMS = [
  { value: "M-1", label: "Maple East" },
  { value: "M-2", label: "Maple West" },
  { value: "M-3", label: "Cedar" },
];
const byName = {
  room: { resolve: (text: string) => ROOMS.filter(({ value, label }) => value === text || label.includes(text)) },
};

describe("an invented value", () => {
  it.each([
    ["yes", "room_3"],
    ["是的", "room_3"],
    [true, "room_3"],
    ["Maple", "Maple"],
    ["No, Maple", "Maple"],
    ["Use the Maple room, please.", "Maple"],
    ["book the Maple room", "Maple"],
    ["Great Hall", "Great Hall"],
    ["Take Five", "Take Five"],
    ["I think Maple would be great", "Maple"],
    ["用户中心", "用户中心"],
    ["就用梧桐吧", "梧桐"],
  ])("is shown as a guess, and %j books %s", async (reply, room) => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chat([skill], [book({ room: "room_3" }), "Booked."]);
    expect(questionsOf(await say("Book a room tomorrow afternoon"))).toMatchObject([
      { param: "room", guess: "room_3", prompt: expect.stringContaining('My guess is "room_3"') },
    ]);
    expect(booked).toEqual([]);
    const { messages } = await answer(reply);
    expect(booked).toEqual([room]);
    expect(messages.find(AIMessage.isInstance)?.tool_calls?.[0]?.args).toEqual({ room });
  });

  it("is dropped by a no, and left out if it is optional", async () => {
    const { skill, ran } = planning();
    const args = { day: "2031-03-05", starts: "15:00" };
    const { say, answer } = await chat([skill], [plan({ ...args, room: "Oak", seats: 4 }), "Done."]);
    await say("Plan for 2031-03-05 at 3pm");
    const again = questionsOf(await answer("no"));
    expect(again.map(({ param, guess }) => [param, guess])).toEqual([["room", undefined]]);
    await answer("Maple");
    expect(ran).toEqual([{ ...args, room: "Maple" }]);
  });

  it("is asked about in Chinese, in the author's words, or in the library's", async () => {
    const { skill } = planning({ params: { room: { question: { zh: "哪间？" } } } });
    const library = await createSkillLibrary({
      skills: [skill],
      phrases: { zh: { askValue: (name) => `${name} 呢？` } },
    });
    const { say } = await chat([], [plan({ room: "Oak" })], { library });
    expect(questionsOf(await say("安排一个会议")).map(({ prompt }) => prompt)).toEqual([
      '即将执行 plan。哪间？我猜是 "Oak"，如果没错请回答“是”。',
      "day 呢？",
      "starts 呢？",
    ]);
  });

  it("is never shown if it is secret", async () => {
    const { skill } = roomBooking({ params: { room: { secret: true } } });
    const paused = await (await chat([skill], [book({ room: "hunter2" })])).say("Book a room");
    expect(questionsOf(paused)).toMatchObject([{ secret: true }]);
    expect(JSON.stringify(interruptOf(paused))).not.toContain("hunter2");
  });

  it("is not one that the system prompt gave, nor one that the user gave as an answer", async () => {
    const { skill, booked } = roomBooking();
    const script = [book({ room: "Oak" }), book(), "Booked.", book({ room: "Maple" }), "Booked."];
    const { say, answer } = await chat([skill], script, { systemPrompt: "The usual room is Oak." });
    await say("Book the usual room and another");
    await answer("Maple");
    await say("Book that one again");
    expect(booked).toEqual(["Oak", "Maple", "Maple"]);
  });

  it("can be accepted with no checkpointer", async () => {
    const { skill, booked } = roomBooking();
    const { graph, say } = await chat([skill], [book({ room: "Oak" }), book({ room: "Oak" }), "Booked."], {
      checkpointer: undefined,
    });
    const { messages } = await say("Book a room");
    await graph.invoke({ messages: [...messages, new HumanMessage("yes")] });
    expect(booked).toEqual(["Oak"]);
  });
});

describe("an answer", () => {
  it.each(["Maple, March 5, 2031 at 3pm", "on 2031-03-05 from 3pm in Maple", "2031年3月5日下午三点，用Maple"])(
    "can settle several questions at once: %s",
    async (reply) => {
      const { skill, ran } = planning();
      const { say, answer } = await chat([skill], [plan(), "Done."]);
      expect(questionsOf(await say("Plan a meeting"))).toHaveLength(3);
      await answer(reply);
      expect(ran).toEqual([{ room: "Maple", day: "2031-03-05", starts: "15:00" }]);
    },
  );

  it("is asked about in turn if it is ambiguous or out of bounds", async () => {
    const { skill, ran } = planning();
    const { say, answer } = await chat([skill], [plan({ room: "Oak", starts: "15:00", seats: 50 }), "Done."]);
    expect(questionsOf(await say("Plan Oak at 3pm for 50"))[1]?.prompt).toContain("50 is not allowed");
    expect(questionsOf(await answer("03/04/2031, 12 people"))).toMatchObject([
      { choices: [{ value: "2031-03-04" }, { value: "2031-04-03" }] },
    ]);
    await answer("the second one");
    expect(ran).toEqual([{ room: "Oak", day: "2031-04-03", starts: "15:00", seats: 12 }]);
  });

  it("keeps a room's number apart from a count, and chatter out of a name", async () => {
    const { skill, ran } = planning();
    const when = { day: "2031-03-05", starts: "15:00" };
    const { say, answer } = await chat([skill], [plan({ ...when, seats: 4 }), "Done."]);
    await say("Plan for 2031-03-05 at 3pm");
    expect(questionsOf(await answer("whichever is free"))).toHaveLength(2);
    await answer("Room 3, 8 people");
    expect(ran).toEqual([{ ...when, room: "Room 3", seats: 8 }]);
  });

  it("can refuse a confirmation and give the value to use instead", async () => {
    const { skill, booked } = roomBooking({ approval: ({ room }) => room === "Oak" });
    const { say, answer, requests } = await chat([skill], [book({ room: "Oak" }), book({ room: "Elm" }), "Done."]);
    await say("Book Oak");
    await answer("No, make it Elm");
    expect(lastContent(requests[1])).toContain("make it Elm");
    expect(booked).toEqual(["Elm"]);
  });

  it("reaches only its own call", async () => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chat([skill], [[book(), book(), book()], "Booked."]);
    const [, second] = questionsOf(await say("Book three rooms"));
    expect(questionsOf(await answer({ answers: { [second?.id ?? ""]: "Oak" } }))).toHaveLength(2);
    expect(questionsOf(await answer("Maple"))).toHaveLength(1);
    await answer("Cedar");
    expect(booked).toEqual(["Maple", "Oak", "Cedar"]);
  });

  it.each([["banana"], ["I don't know"], [{ answers: { other: 1 } }], [[1]], [{ answers: 5 }]])(
    "that is of no use (%j) is asked for twice more, and then the turn goes on",
    async (reply) => {
      const { skill, ran } = planning();
      const { say, answer, requests } = await chat([skill], [plan({ room: "Oak", starts: "15:00" }), "Left undone."]);
      await say("Plan Oak at 3pm");
      expect(questionsOf(await answer(reply))[0]?.prompt).toMatch(
        /^I could not use that answer\. This is for plan\. What day/,
      );
      expect(questionsOf(await answer(reply))).toHaveLength(1);
      expect((await answer(reply)).messages.at(-1)?.text).toBe("Left undone.");
      expect(JSON.parse(lastContent(requests[1])).status).toBe("cancelled");
      expect(ran).toEqual([]);
    },
  );

  it.each([[{ cancel: true }], ["never mind"], ["算了"]])("can cancel: %j", async (reply) => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chat([skill], [book({ room: "Oak" }), "Cancelled."]);
    await say("Book a room");
    expect((await answer(reply)).messages.at(-1)?.text).toBe("Cancelled.");
    expect(booked).toEqual([]);
  });

  it.each(["Actually, what's the weather in Oslo?", "send an email to Bo", "今天天气怎么样"])(
    "can change the subject: %s",
    async (reply) => {
      const { skill, booked } = roomBooking({ params: { room: { question: "Which room?" } } });
      const { say, answer } = await chat([skill], [book(), "Sure."]);
      await say("Book a room");
      expect((await answer(reply)).messages.map(({ text }) => text)).toEqual([
        "Book a room",
        "This is for meeting-book-room. Which room?",
        reply,
        "Sure.",
      ]);
      expect(booked).toEqual([]);
    },
  );
});

describe("a name", () => {
  it("becomes its id", async () => {
    const { skill, booked } = roomBooking({ params: byName });
    await (await chat([skill], [book({ room: "Cedar" }), "Booked."])).say("Book Cedar");
    expect(booked).toEqual(["M-3"]);
  });

  it.each(["2", "west", "Maple West", "第二个"])("with several matches becomes a choice: %s", async (reply) => {
    const { skill, booked } = roomBooking({ params: byName });
    const { say, answer } = await chat([skill], [book({ room: "Maple" }), "Booked."]);
    expect(questionsOf(await say("Book Maple"))).toMatchObject([{ choices: ROOMS.slice(0, 2) }]);
    await answer(reply);
    expect(booked).toEqual(["M-2"]);
  });

  it("with no match becomes a question, a limited number of times", async () => {
    const { skill } = roomBooking({ params: byName });
    const { say, answer } = await chat([skill], [book({ room: "Oak" }), "Sorry."]);
    expect(questionsOf(await say("Book Oak"))[0]?.prompt).toContain('could not find "Oak"');
    await answer("Elm");
    await answer("Ash");
    expect((await answer("Fir")).messages.at(-1)?.text).toBe("Sorry.");
  });

  it("is still a guess if it exists and nobody said it", async () => {
    const { skill } = roomBooking({ params: byName });
    const [question] = questionsOf(await (await chat([skill], [book({ room: "M-3" })])).say("Book a room"));
    expect(question?.prompt).toContain("My guess is Cedar");
  });
});

describe("the model", () => {
  it("mends its own mistakes, in three tries at most", async () => {
    const { skill } = planning();
    const { say, requests } = await chat([skill], Array(4).fill(plan({ day: "soon" })));
    const result = await say("Plan a meeting soon");
    expect(questionsOf(result)).toEqual([]);
    expect(requests.slice(1).map((request) => JSON.parse(lastContent(request)).retryable)).toEqual([true, true, false]);
    expect(result.messages.at(-1)?.text).toContain("stopped");
  });

  it("never sees a hidden parameter", async () => {
    const { skill, booked } = roomBooking({
      params: { room: { hidden: ({ user }) => `desk of ${user?.id}` } },
      summarize: () => "Done.",
    } as SkillSettings);
    const { say, requests } = await chat([skill], [book({ room: "Oak" }), "Booked."], {}, { user: { id: "ann" } });
    await say("Book Oak");
    expect(booked).toEqual(["desk of ann"]);
    expect(JSON.stringify(requests)).not.toMatch(/desk of|"room"/);
  });
});

describe("the interrupt", () => {
  it("carries a form for Studio", async () => {
    const { say, graph, config } = await chat([planning().skill], [plan({ room: "Oak", starts: "15:00" })]);
    const [question] = questionsOf(await say("Plan Oak at 3pm"));
    expect((await graph.getState(config)).tasks[0]?.interrupts[0]).toMatchObject({
      response_schema: {
        properties: { answers: { properties: { [question?.id ?? ""]: { type: "string", format: "date" } } } },
      },
    });
  });

  it("shows approvals in Agent Chat UI's form, and takes its decisions", async () => {
    const { skill, booked } = roomBooking({ approval: true });
    const { say, answer } = await chat([skill], [[book({ room: "Oak" }), book({ room: "Elm" })], "Done."]);
    expect(interruptOf(await say("Book Oak and Elm"))?.value).toMatchObject({
      action_requests: [{ name: "meeting-book-room", args: { room: "Oak" } }, { args: { room: "Elm" } }],
      review_configs: Array(2).fill({ action_name: "meeting-book-room", allowed_decisions: ["approve", "reject"] }),
    });
    await answer({ decisions: [{ type: "reject" }, { type: "approve" }] });
    expect(booked).toEqual(["Elm"]);
  });

  it.each(["words", "answers"])("lets a repeated yes in %s approve nothing else", async (form) => {
    const { skill, booked } = roomBooking({ approval: true });
    const { say, answer } = await chat([skill], [book({ room: "Oak" }), book({ room: "Elm" }), "Done."]);
    const [first] = questionsOf(await say("Book Oak, then Elm"));
    const yes = form === "words" ? "yes" : { answers: { [first?.id ?? ""]: true } };
    await answer(yes);
    expect(questionsOf(await answer(yes))).toMatchObject([{ args: { room: "Elm" } }]);
    expect(booked).toEqual(["Oak"]);
  });

  it("keeps a refusal with no checkpointer, while another call is approved", async () => {
    const { skill, booked } = roomBooking({ approval: true });
    const { graph } = await chat([skill], [[book({ room: "Oak" }), book({ room: "Elm" })], "Done."], {
      checkpointer: undefined,
    });
    let messages: BaseMessage[] = [];
    for (const text of ["Book Oak and Elm", "no", "yes 2"]) {
      ({ messages } = await graph.invoke({ messages: [...messages, new HumanMessage(text)] }));
    }
    expect(booked).toEqual(["Elm"]);
  });
});

describe("an optional name that nobody gave and that matches nothing", () => {
  const call = { name: "plan", args: { room: "room-name" } };
  const check = async (effect: "read" | "write", content: string) => {
    const schema = z.object({ room: z.string().optional() });
    const skills = [defineSkill({ name: "plan", schema, effect, params: byName, run: () => "" })];
    return (await createSkillLibrary({ skills })).checkCall(call, { messages: [{ role: "user", content }] });
  };

  it("is left out of a read", async () => {
    expect(await check("read", "What is planned?")).toEqual({ verdict: "run", args: {} });
  });

  it("is asked about on a write, which is named, and may be skipped", async () => {
    const prompt = 'This is for plan. What room should I use? Say "skip" to leave it out.';
    expect(await check("write", "Plan it")).toMatchObject({ questions: [{ prompt, optional: true }] });
  });

  it("is not confused with a name that the user gave", async () => {
    expect(await check("read", "What is planned in room-name?")).toMatchObject({ verdict: "ask" });
  });
});

describe("a real model's habits", () => {
  const schema = z.object({ room: z.string().optional(), day: z.iso.date().optional(), host: z.string() });
  const bilingual = (text: string) => (/Maple|枫树/.test(text) ? [{ value: "M-1", label: "Maple" }] : []);
  const check = async (args: Record<string, string>, messages: string, effect: "read" | "write" = "write") => {
    const skill = defineSkill({
      name: "plan",
      schema,
      effect,
      params: { room: { resolve: bilingual } },
      run: () => "",
    });
    return (await createSkillLibrary({ skills: [skill] })).checkCall({ name: "plan", args }, { messages });
  };

  it.each(["unknown", "N/A", "未知", ""])("leaves out %j as a value that was not given", async (word) => {
    expect(await check({ room: word, day: word, host: "Bo" }, "Plan it for Bo")).toEqual({
      verdict: "run",
      args: { host: "Bo" },
    });
  });

  it("asks for a required value in place of a placeholder, and keeps one that the user said", async () => {
    const asked = await check({ host: "unknown" }, "Plan it");
    expect(asked).toMatchObject({ questions: [{ prompt: "This is for plan. What host should I use?" }] });
    expect(await check({ host: "Unknown" }, "The host is Unknown")).toMatchObject({ args: { host: "Unknown" } });
  });

  it.each(["dontcare", "Not specified", "TBD", "未提供"])("offers no guess of %s", async (host) => {
    expect(askedOf(await check({ host }, "Plan it"))).toEqual([expect.not.objectContaining({ guess: host })]);
  });

  it.each([
    ["day", "The day of the show, in the format 'YYYY-MM-DD'.", "Go", "What day should I use? (The day of the show)"],
    ["day", "First day off (e.g., yyyy-mm-dd)", "Go", "What day should I use? (First day off)"],
    ["day", "离店日期，格式为YYYY-MM-DD", "请办理", "请提供：离店日期。"],
    ["city", "In the format 'City, State'", "Go", "What city should I use? (In the format 'City, State')"],
    ["city", "A town, e.g. Paris. Required.", "Go", "What city should I use? (A town, e.g. Paris)"],
    ["city", "A U.S. town of approx. 500 people.", "Go", "What city should I use? (A U.S. town of approx. 500 people)"],
    ["status", "The status", "请办理", "请提供 status。"],
  ])("shows of a description only what helps the user: %s, %s", async (name, description, request, prompt) => {
    const schema = { ...holding(name, { type: "string", description }), required: [name] };
    expect(askedOf(await (await checker(schema, { effect: "read" }))({}, request))).toMatchObject([{ prompt }]);
  });

  it("takes a translated name on a read if the resolver finds it in the request", async () => {
    const args = { room: "Maple", host: "Bo" };
    expect(await check(args, "Bo 在枫树有什么安排", "read")).toMatchObject({ args: { room: "M-1" } });
    expect(await check(args, "Bo 有什么安排", "read")).toMatchObject({ verdict: "ask" });
    expect(await check(args, "给 Bo 订枫树以外的房间")).toMatchObject({ verdict: "ask" });
  });
});
