import { ToolMessage } from "@langchain/core/messages";
import { type ToolRuntime, tool } from "@langchain/core/tools";
import { Command, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { expect, it } from "vitest";
import { z } from "zod";
import { chat } from "./support/chat.js";

const stateSchema = z.object({ count: z.number().optional() });
const result = (content: string, { toolCallId }: ToolRuntime) => new ToolMessage({ content, tool_call_id: toolCallId });

it("lets a tool read and update the state that stateSchema adds, and nothing of ours", async () => {
  const bump = tool(
    (_, runtime: ToolRuntime<typeof stateSchema>) =>
      new Command({
        update: { count: (runtime.state.count ?? 0) + 1, turn: null, messages: [result("Bumped.", runtime)] },
      }),
    { name: "bump", schema: z.object({}) },
  );
  const { graph, config } = await chat([bump], [{ call: "bump" }, "Done."], { stateSchema });
  const after = await graph.invoke({ messages: ["Bump it"], count: 4 } as never, config);
  expect(after).toMatchObject({ count: 5, messages: [{}, {}, { content: "Bumped." }, { content: "Done." }] });
  await expect(chat([], [], { stateSchema: z.object({ calls: z.any() }) })).rejects.toThrow(/"calls".*Rename/);
});

it("hands off to a parent's node with the round in the transcript", async () => {
  const transfer = tool(
    (_, runtime: ToolRuntime) =>
      new Command({ graph: Command.PARENT, goto: "billing", update: { messages: [result("Transferred.", runtime)] } }),
    { name: "transfer", schema: z.object({}) },
  );
  const { graph } = await chat([transfer], [{ call: "transfer" }], { checkpointer: undefined });
  const parent = new StateGraph(MessagesAnnotation)
    .addNode("agent", graph, { ends: ["billing"] })
    .addNode("billing", () => ({ messages: [{ role: "assistant", content: "Billing here." }] }))
    .addEdge(START, "agent")
    .compile();
  const { messages } = await parent.invoke({ messages: ["Transfer me"] });
  expect(messages.map(({ text }) => text)).toEqual(["Transfer me", "", "Transferred.", "Billing here."]);
});
