import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { type ToolRuntime, tool } from "@langchain/core/tools";
import { Command, InMemoryStore, interrupt, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { createSkillGraph, createSkillLibrary } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chat } from "./support/chat.js";
import { lastContent, scriptedModel } from "./support/scripted-model.js";

const work = (func: (args: object, runtime: ToolRuntime) => unknown) =>
  tool(func, { name: "work", description: "Does the work.", schema: z.object({}) });
const script = () => [{ call: "work", id: "call_7" }, "Done."];

describe("a LangChain tool", () => {
  it("updates the state with a Command", async () => {
    const skill = work(
      (_, { toolCallId }) =>
        new Command({ update: { plan: "gold", messages: [new ToolMessage("Upgraded.", toolCallId)] } }),
    );
    const { say, requests } = await chat([skill], script(), { stateSchema: z.object({ plan: z.string().optional() }) });
    const state = await say("work");
    expect(state).toMatchObject({ plan: "gold" });
    expect(state.messages.filter(ToolMessage.isInstance)).toHaveLength(1);
    expect(lastContent(requests[1])).toBe("Upgraded.");
  });

  it("hands off to a node of the parent graph, and repeats no history", async () => {
    const handoff = work((_, { state, toolCallId }) => {
      const messages = [...(state as { messages: [] }).messages, new ToolMessage("Passed on.", toolCallId)];
      return new Command({ goto: "human", graph: Command.PARENT, update: { messages } });
    });
    const { model } = await scriptedModel(script());
    const agent = createSkillGraph({ library: await createSkillLibrary({ skills: [handoff] }), model });
    const parent = new StateGraph(MessagesAnnotation)
      .addNode("agent", agent, { ends: ["human"] })
      .addNode("human", () => ({ messages: [new AIMessage("A person here.")] }))
      .addEdge(START, "agent")
      .compile();
    const { messages } = await parent.invoke({ messages: ["work"] });
    expect(messages.map(({ text }) => text)).toEqual(["work", "", "Passed on.", "A person here."]);
  });

  it("reads the state, call id, context and store from ToolRuntime", async () => {
    const store = new InMemoryStore();
    await store.put(["notes"], "a", { text: "kept" });
    const skill = work(async (_, runtime) => [
      (runtime.state as { messages: AIMessage[] }).messages[0]?.text,
      runtime.toolCallId,
      (runtime.context as { locale: string }).locale,
      (await (runtime.store as unknown as InMemoryStore).get(["notes"], "a"))?.value.text,
    ]);
    const { say, requests } = await chat([skill], script(), { store }, { locale: "en-GB" });
    await say("work now");
    expect(JSON.parse(lastContent(requests[1]))).toEqual(["work now", "call_7", "en-GB", "kept"]);
  });

  it("pauses with interrupt() and goes on with the answer", async () => {
    const { say, answer, requests } = await chat([work(() => `Painted ${interrupt("Which colour?")}.`)], script());
    expect(await say("work")).toMatchObject({ __interrupt__: [{ value: "Which colour?" }] });
    await answer("green");
    expect(lastContent(requests[1])).toBe("Painted green.");
  });

  it("runs with a schema in an older dialect", async () => {
    const slug = { type: "string", pattern: "^(?P<slug>[\\w\\_\\-]+)$" };
    const schema = { type: "object", properties: { slug } } as const;
    const skill = tool((args) => JSON.stringify(args), { name: "work", schema: schema as object });
    const { say, requests } = await chat([skill], [{ call: "work", args: { slug: "a-b" } }, "Done."]);
    await say("work on a-b");
    expect(lastContent(requests[1])).toBe('{"slug":"a-b"}');
  });

  it("keeps content blocks, and does not take records with a type for them", async () => {
    const blocks = [{ type: "image_url", image_url: { url: "data:image/png;base64,aGk=" } }];
    const records = [{ type: "file", name: "a.txt" }];
    const notes = [{ type: "text", name: "a.txt" }];
    for (const [output, content] of [
      [blocks, blocks],
      [records, JSON.stringify(records)],
      [notes, JSON.stringify(notes)],
    ]) {
      const { say } = await chat([work(() => output)], script());
      expect((await say("work")).messages.find(ToolMessage.isInstance)?.content).toEqual(content);
    }
  });
});

describe("a compiled graph", () => {
  it("with messages takes a request, may pause, and does not repeat finished nodes", async () => {
    let drafts = 0;
    const writer = new StateGraph(MessagesAnnotation)
      .addNode("draft", ({ messages }) => ({ messages: [new AIMessage(`Draft ${++drafts}: ${messages[0]?.text}`)] }))
      .addNode("sign", ({ messages }) => ({ messages: [new AIMessage(`${messages[1]?.text}, ${interrupt("Who?")}`)] }))
      .addEdge(START, "draft")
      .addEdge("draft", "sign")
      .compile({ name: "writer", description: "Writes letters." });
    const { say, answer, requests } = await chat([writer], [{ call: "writer", args: { request: "Thanks" } }, "Done."]);
    expect(await say("write a letter")).toMatchObject({ __interrupt__: [{ value: "Who?" }] });
    await answer("Ana");
    expect(lastContent(requests[1])).toBe("Draft 1: Thanks, Ana");
  });

  it("without messages takes its input schema and returns its output", async () => {
    const input = z.object({ side: z.number() });
    const output = z.object({ area: z.number() });
    const square = new StateGraph({ state: input.extend(output.shape), input, output })
      .addNode("multiply", ({ side }) => ({ area: side * side }))
      .addEdge(START, "multiply")
      .compile({ name: "square", description: "Squares a side." });
    const { say, requests, library } = await chat([square], [{ call: "square", args: { side: 7 } }, "Done."]);
    await say("square 7");
    expect(library.get("square")?.parameters).toMatchObject({
      properties: { side: { type: "number" } },
      required: ["side"],
    });
    expect(lastContent(requests[1])).toBe('{"area":49}');
  });

  it("needs a name", async () => {
    const graph = new StateGraph(MessagesAnnotation).addNode("a", () => ({})).addEdge(START, "a");
    await expect(createSkillLibrary({ skills: [graph.compile()] })).rejects.toThrow("compile({ name, description })");
  });
});
