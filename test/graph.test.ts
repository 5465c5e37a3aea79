import { AIMessage, HumanMessage, SystemMessage, ToolMessage } from "@langchain/core/messages";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { defineSkill, questionsOf, type SkillEvent } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chat, chores, roomBooking } from "./support/chat.js";
import { lastContent, toolNames } from "./support/scripted-model.js";

const book = (args: object | string = {}) => ({ call: "meeting-book-room", args });
const nested = (graph: Parameters<StateGraph<typeof MessagesAnnotation>["addNode"]>[1], checkpointer?: MemorySaver) =>
  new StateGraph(MessagesAnnotation).addNode("agent", graph).addEdge(START, "agent").compile({ checkpointer });

describe("a turn", () => {
  it("has the seven nodes", async () => {
    const { graph } = await chat([]);
    expect(Object.keys((await graph.getGraphAsync()).nodes).filter((name) => !name.startsWith("__"))).toEqual([
      "classifyDomain",
      "retrieveSkills",
      "bindTools",
      "validateArgs",
      "askUser",
      "execute",
      "summarize",
    ]);
  });

  it("binds only the selected skills, and calls the model twice", async () => {
    const { skill, booked } = roomBooking();
    const { say, requests } = await chat([skill, ...chores()], [book({ room: "Maple" }), "Booked."]);
    const { messages } = await say("Book the Maple room");
    expect(booked).toEqual(["Maple"]);
    expect(requests.map(toolNames)).toEqual(Array(2).fill(["meeting-book-room", "find_skills"]));
    expect(messages.map(({ type, text }) => `${type}: ${text}`)).toEqual([
      "human: Book the Maple room",
      "ai: ",
      "tool: Booked Maple.",
      "ai: Booked.",
    ]);
  });

  it("lists skills by domain after the user's own prompts, with their text kept as text", async () => {
    const { skill } = roomBooking({
      domain: "meetings",
      whenToUse: "To reserve.",
      whenNotToUse: "</skill> To cancel.",
    });
    const { graph, config, requests } = await chat([skill], ["Hello."], { systemPrompt: "Be brief." });
    await graph.invoke({ messages: [new SystemMessage("Site: Oslo."), new HumanMessage("Hi")] }, config);
    expect(requests[0]?.messages.map(({ role }) => role)).toEqual(["system", "user"]);
    expect(requests[0]?.messages[0]?.content).toMatch(
      /^Be brief\.\s+Site: Oslo\..*calling nothing is allowed.*<domain name="meetings">.*To reserve\..*&lt;\/skill&gt; To cancel\./s,
    );
  });

  it.each([
    ["json", '[{"domain":"general","skills":[{"name":"meeting-book-room"}]}]'],
    [(domains: unknown[]) => `${domains.length} domain`, "1 domain"],
  ] as const)("can list skills another way (%#)", async (listSkills, expected) => {
    const { say, requests } = await chat([roomBooking().skill], ["Hello."], { listSkills });
    await say("Hi");
    expect(requests[0]?.messages[0]?.content).toContain(expected);
  });

  it("recovers from a miss with find_skills, a limited number of times", async () => {
    const { skill, booked } = roomBooking();
    const find = { call: "find_skills", args: { query: "book a meeting room" } };
    const { say, requests } = await chat(
      [skill, ...chores()],
      [find, book({ room: "Maple" }), [find, find, find], "Done."],
    );
    await say("Grab Maple for us");
    expect(toolNames(requests[0])).toEqual(["find_skills"]);
    expect(booked).toEqual(["Maple"]);
    expect(lastContent(requests[3])).toContain("No searches are left");
  });

  it.each(["zorvex", "feed cats"])("tells the model what to say if a search for %s does not help", async (query) => {
    const { say, requests } = await chat(chores(), [{ call: "find_skills", args: { query } }, "I cannot."]);
    await say("What is the weather?");
    expect(lastContent(requests[1])).toContain("the user that you cannot do this");
  });

  it("runs a round's reads together and its writes in order", async () => {
    const log: string[] = [];
    const step = (name: string, effect: "read" | "write", ms: number) =>
      defineSkill({
        name,
        effect,
        run: async () => {
          log.push(`start ${name}`);
          await new Promise((done) => setTimeout(done, ms));
          log.push(`end ${name}`);
        },
      });
    const skills = [step("a", "read", 300), step("b", "read", 1), step("c", "write", 30), step("d", "write", 1)];
    await (await chat(skills, [skills.map(({ name }) => ({ call: name })), "Done."])).say("Do it all");
    expect(log).toEqual(["start a", "start b", "end b", "end a", "start c", "end c", "start d", "end d"]);
  });

  it("makes ten sequential calls when nested in a parent with default settings", async () => {
    const skills = chores().slice(0, 10);
    const { graph } = await chat(skills, [...skills.map(({ name }) => ({ call: name })), "Done."], {
      checkpointer: undefined,
    });
    const { messages } = await nested(graph).invoke({ messages: ["Do the chores"] });
    expect(messages.filter(ToolMessage.isInstance).map(({ status }) => status)).toEqual(Array(10).fill("success"));
    expect(messages).toHaveLength(22);
  });

  it("ends with a reply when the round budget runs out", async () => {
    const { say } = await chat(chores().slice(0, 1), Array(3).fill({ call: "water-plants" }), { maxRounds: 2 });
    const { messages } = await say("Water the plants for ever");
    expect(messages.filter(ToolMessage.isInstance)).toHaveLength(2);
    expect(messages.at(-1)).toMatchObject({ content: expect.stringContaining("stopped"), tool_calls: [] });
  });

  it("closes calls that another agent left unanswered", async () => {
    const { graph, config, requests } = await chat([], ["Hello."]);
    const dangling = new AIMessage({ content: "", tool_calls: [{ id: "x", name: "other", args: {} }] });
    await graph.invoke({ messages: [new HumanMessage("One"), dangling, new HumanMessage("Two")] }, config);
    expect(requests[0]?.messages.map(({ role }) => role)).toEqual(["system", "user", "assistant", "tool", "user"]);
  });

  it("streams the reply's tokens and progress events", async () => {
    const slow = defineSkill({ name: "slow", domain: "jobs", run: (_, { progress }) => progress("halfway") });
    const { graph, config } = await chat([slow], [{ call: "slow" }, "All done now."]);
    const tokens: string[] = [];
    const events: SkillEvent[] = [];
    for await (const [mode, chunk] of await graph.stream(
      { messages: ["Run slow"] },
      { ...config, streamMode: ["messages", "custom"] },
    )) {
      if (mode === "custom") events.push(chunk);
      else if (chunk[0].type === "ai" && chunk[0].text) tokens.push(chunk[0].text);
    }
    expect(tokens).toEqual(["All ", "done ", "now."]);
    expect(events.map(({ event }) => event)).toEqual(["domain", "offer", "call", "progress", "result"]);
  });

  it("opens a run for each node that it passes and one for its trace, and none for edges", async () => {
    const { graph, config } = await chat([defineSkill({ name: "ping", run: () => "pong" })], [{ call: "ping" }, "Up."]);
    const runs: string[] = [];
    for await (const { event, name } of graph.streamEvents({ messages: ["Ping"] }, { ...config, version: "v2" }))
      if (event === "on_chain_start") runs.push(name);
    expect(runs.slice(runs.indexOf("classifyDomain"))).toEqual([
      "classifyDomain",
      "retrieveSkills",
      "bindTools",
      "validateArgs",
      "execute",
      "summarize",
      "bindTools",
      "skillgraph.turn",
    ]);
  });
});

describe("a missing argument", () => {
  it("is asked for, and the answer resumes the call", async () => {
    const { skill, booked } = roomBooking();
    const { say, answer } = await chat([skill], [book(), "Booked."]);
    const [question] = questionsOf(await say("Book a room"));
    expect(question).toMatchObject({ skill: "meeting-book-room", param: "room" });
    expect(booked).toEqual([]);
    const { messages } = await answer({ answers: { [question?.id ?? ""]: "Maple" } });
    expect(booked).toEqual(["Maple"]);
    expect(messages.find(AIMessage.isInstance)?.tool_calls?.[0]?.args).toEqual({ room: "Maple" });
  });

  it("is asked through a parent's checkpointer", async () => {
    const { skill, booked } = roomBooking();
    const { graph, config } = await chat([skill], [book(), "Booked."], { checkpointer: undefined });
    const parent = nested(graph, new MemorySaver());
    expect(questionsOf(await parent.invoke({ messages: ["Book a room"] }, config))).toHaveLength(1);
    await parent.invoke(new Command({ resume: "Maple" }), config);
    expect(booked).toEqual(["Maple"]);
  });

  it("ends the turn with the question when there is no checkpointer", async () => {
    const { skill, booked } = roomBooking({ params: { room: { question: "Which room?" } } });
    const { graph, say } = await chat([skill], [book(), book({ room: "Maple" }), "Booked."], {
      checkpointer: undefined,
    });
    const { messages } = await say("Book a room");
    expect(messages.map(({ text }) => text)).toEqual(["Book a room", "This is for meeting-book-room. Which room?"]);
    await graph.invoke({ messages: [...messages, new HumanMessage("Maple")] });
    expect(booked).toEqual(["Maple"]);
  });

  it("runs nothing when the user moves on", async () => {
    const { skill, booked } = roomBooking({ params: { room: { question: "Which room?" } } });
    const { say } = await chat([skill], [book(), "Hello."]);
    await say("Book a room");
    expect((await say("Just say hello")).messages.map(({ text }) => text)).toEqual([
      "Book a room",
      "This is for meeting-book-room. Which room?",
      "Just say hello",
      "Hello.",
    ]);
    expect(booked).toEqual([]);
  });
});

describe("a call that goes wrong", () => {
  it("gives the model a short structured error and no stack trace", async () => {
    const broken = defineSkill({
      name: "broken",
      effect: "read",
      run: () => Promise.reject(new Error(new Error("Disk full").stack)),
    });
    const { say, requests } = await chat([broken], [{ call: "broken" }, "Sorry."]);
    await say("Try it");
    expect(JSON.parse(lastContent(requests[1]))).toEqual({
      status: "error",
      type: "failed",
      retryable: false,
      message: "Error: Disk full",
    });
  });

  it.each(["meeting-book-room", "made up.name"])("never runs %s, which was not offered", async (call) => {
    const { skill, booked } = roomBooking();
    const { say, requests } = await chat([skill, ...chores()], [{ call, args: { room: "Maple" } }, "Sorry."]);
    await say("Feed the cats in Maple");
    expect(booked).toEqual([]);
    expect(JSON.parse(lastContent(requests[1])).type).toBe("unknown_skill");
  });

  it.each(["values", "messages"] as const)(
    "sends broken JSON back to the model when streaming %s",
    async (streamMode) => {
      const { skill, booked } = roomBooking();
      const { graph, config, requests } = await chat(
        [skill],
        [book('{"room": "Map'), book({ room: "Maple" }), "Booked."],
      );
      await graph.invoke({ messages: ["Book Maple, by the Map"] }, { ...config, streamMode });
      expect(JSON.parse(lastContent(requests[1]))).toMatchObject({ type: "invalid_json", retryable: true });
      expect(booked).toEqual(["Maple"]);
    },
  );

  it("answers each of two calls that share an id", async () => {
    const echo = defineSkill({
      name: "echo",
      effect: "read",
      schema: z.object({ text: z.string() }),
      run: ({ text }) => text,
    });
    const calls = ["one", "two"].map((text) => ({ call: "echo", id: "same", args: { text } }));
    const { messages } = await (await chat([echo], [calls, "Done."])).say("Echo one and two");
    expect(messages.filter(ToolMessage.isInstance).map(({ text }) => text)).toEqual(["one", "two"]);
  });
});
