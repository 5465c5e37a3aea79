import { Client } from "@langchain/langgraph-sdk";
import { questionsOf } from "skillgraph";
import { expect, it } from "vitest";
import { startDevServer } from "./support/dev-server.js";
import { scriptedModel } from "./support/scripted-model.js";
import { tempFolder } from "./support/temp-folder.js";

it("serves a question and its answer through langgraphjs dev", async () => {
  const { url } = await scriptedModel([
    { call: "project-get-progress" },
    ({ messages }) => `Result: ${messages.at(-1)?.content}`,
  ]);
  const client = new Client({
    apiKey: null,
    apiUrl: await startDevServer({ OPENAI_BASE_URL: url, SKILLGRAPH_WORKSPACE: tempFolder() }),
  });
  const { thread_id } = await client.threads.create();

  const paused = await client.runs.wait(thread_id, "workspace", {
    input: { messages: [{ role: "user", content: "How is the project going?" }] },
  });
  expect(questionsOf(paused)).toMatchObject([{ param: "project", prompt: "Which project?" }]);
  const done = await client.runs.wait(thread_id, "workspace", { command: { resume: "Beacon" } });
  expect((done as { messages: { content: string }[] }).messages.at(-1)?.content).toMatch(/^Result: .*Beacon/);
}, 120_000);
