import { rmSync } from "node:fs";
import { Client } from "@langchain/langgraph-sdk";
import { questionsOf } from "skillgraph";
import { expect, it, onTestFinished } from "vitest";
import { startDevServer } from "./support/dev-server.js";
import { scriptedModel, toolNames } from "./support/scripted-model.js";
import { tempFolder } from "./support/temp-folder.js";

const saying = (content: string) => ({ input: { messages: [{ role: "user", content }] } });

it("serves a question and its answer, and gives Studio its drawing and forms", async () => {
  const { url } = await scriptedModel([
    { call: "project-get-progress" },
    ({ messages }) => `Result: ${messages.at(-1)?.content}`,
  ]);
  const client = new Client({
    apiKey: null,
    apiUrl: await startDevServer(onTestFinished, { OPENAI_BASE_URL: url, SKILLGRAPH_WORKSPACE: tempFolder() }),
  });
  const { thread_id } = await client.threads.create();

  const paused = await client.runs.wait(thread_id, "workspace", saying("What is the project's progress?"));
  expect(questionsOf(paused)).toMatchObject([{ param: "project", prompt: "Which project?" }]);
  expect(paused.__interrupt__[0].response_schema).toBeTypeOf("object");
  const done = await client.runs.wait(thread_id, "workspace", { command: { resume: "Beacon" } });
  expect(done.messages.at(-1).content).toMatch(/^Result: .*Beacon/);

  const [{ assistant_id }] = await client.assistants.search({ graphId: "workspace" });
  const { nodes } = await client.assistants.getGraph(assistant_id, { xray: true });
  expect(nodes.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["classifyDomain", "summarize", "gateway_report:pickChild"]),
  );
  expect(await client.assistants.getSchemas(assistant_id)).toMatchObject({
    input_schema: { properties: { messages: { langgraph_type: "messages" } } },
    state_schema: { properties: { calls: {} } },
    context_schema: { properties: { timeZone: {} } },
  });
}, 180_000);

it("gives each authenticated user their own skills and threads", async () => {
  const refund = { call: "order-refund", args: { orderId: "A-1042" } };
  const { url, requests } = await scriptedModel([refund, "It is refunded.", refund, "I cannot."]);
  const ACCOUNTS = JSON.stringify({
    a: { identity: "ana", permissions: ["finance"] },
    b: { identity: "bo", permissions: [] },
  });
  onTestFinished(() => rmSync("examples/.langgraph_api", { recursive: true, force: true }));
  const apiUrl = await startDevServer(
    onTestFinished,
    { OPENAI_BASE_URL: url, OPENAI_API_KEY: "none", ACCOUNTS },
    "examples/langgraph.json",
  );
  const [ana, bo, stranger] = ["a", "b", "c"].map(
    (token) => new Client({ apiUrl, apiKey: null, defaultHeaders: { authorization: `Bearer ${token}` } }),
  );

  const { thread_id } = await ana.threads.create();
  expect(questionsOf(await ana.runs.wait(thread_id, "orders", saying("Refund A-1042")))).toMatchObject([
    { kind: "confirm" },
  ]);
  await expect(stranger.threads.create()).rejects.toThrow(/401/);
  await expect(bo.threads.getState(thread_id)).rejects.toThrow(/404/);
  await expect(bo.runs.wait(thread_id, "orders", { command: { resume: "yes" } })).rejects.toThrow(/404/);
  expect(await bo.threads.search()).toEqual([]);

  const streamed: string[] = [];
  const approve = {
    command: { resume: { decisions: [{ type: "approve" }] } },
    streamMode: ["messages-tuple", "custom"],
  };
  for await (const { event, data } of ana.runs.stream(thread_id, "orders", approve)) {
    if (event === "messages") streamed.push(data[0].content);
    if (event === "custom") streamed.push(data.event);
  }
  expect(streamed).toEqual(expect.arrayContaining(["call", "Refunded 30 for A-1042.", "It ", "is ", "refunded."]));

  const claim = { identity: "ana", permissions: ["finance"] };
  const claimed = { context: { user: { id: "ana", roles: ["finance"] }, langgraph_auth_user: claim } };
  const own = await bo.threads.create();
  const { messages } = await bo.runs.wait(own.thread_id, "orders", { ...saying("Refund A-1042"), ...claimed });
  expect(toolNames(requests[0])).toContain("order-refund");
  expect(toolNames(requests[2])).toEqual(["order-get"]);
  expect(messages[2]).toMatchObject({ status: "error" });
}, 180_000);
