import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSkillLibrary, defineSkill, requestIdOf, type TurnTrace } from "skillgraph";
import { expect, it } from "vitest";
import { z } from "zod";
import { roomBooking } from "./support/chat.js";
import { chatOn } from "./support/hosts.js";
import { tempFolder } from "./support/temp-folder.js";

it("writes turns and feedback to one file, with repairs and without secrets", async () => {
  const trace = join(tempFolder(), "new", "traces.jsonl");
  const unlock = defineSkill({
    name: "unlock",
    schema: z.object({ door: z.int(), pin: z.string() }),
    params: { pin: { secret: true } },
    run: ({ pin }) => `Opened with ${pin}`,
  });
  const { say, library } = await chatOn("graph", { skills: [unlock], trace }, [
    { call: "unlock", args: { door: "7", pin: "zq-4411" } },
    "Open.",
  ]);
  const requestId = requestIdOf(await say("Unlock door 7 with zq-4411")) ?? "";
  await library.feedback({ requestId, verdict: "bad", expected: [] });

  const text = readFileSync(trace, "utf8");
  expect(text).not.toContain("zq-4411");
  expect(
    text
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line)),
  ).toMatchObject([
    { format: 1, type: "turn", requestId, calls: [{ status: "ok", repairs: [{ param: "door", from: "7", to: 7 }] }] },
    { format: 1, type: "feedback", requestId, verdict: "bad", expected: [] },
  ]);
});

it("marks a turn that was abandoned, and a request that was asked again", async () => {
  const records: TurnTrace[] = [];
  const { say } = await chatOn("graph", { skills: [roomBooking().skill], trace: (record) => records.push(record) }, [
    { call: "meeting-book-room" },
    "Hm.",
  ]);
  await say("Book a meeting room");
  await say("Book a meeting room now!");
  expect(records).toMatchObject([
    { outcome: "abandoned", askedAgain: false, calls: [{ status: "waiting" }] },
    { outcome: "replied", askedAgain: true },
  ]);
});

it("reaches LangChain's callbacks with no sink", async () => {
  const outputs: unknown[] = [];
  const { agent, config } = await chatOn("graph", { skills: [] }, ["Hello."]);
  await agent.invoke(
    { messages: ["Hi"] },
    { ...config, callbacks: [{ awaitHandlers: true, handleChainEnd: (output: unknown) => outputs.push(output) }] },
  );
  expect(outputs).toContainEqual(expect.objectContaining({ type: "turn", input: "Hi" }));
});

it.each([() => Promise.reject(new Error("Sink is down")), () => new Promise(() => {})])(
  "finishes a turn whose sink fails or hangs (%#)",
  async (trace) => {
    expect((await (await chatOn("graph", { skills: [], trace }, ["Hello."])).say("Hi")).messages.at(-1)?.text).toBe(
      "Hello.",
    );
  },
);

it("refuses feedback that would be lost or that names no skill", async () => {
  await expect(
    (await createSkillLibrary({ skills: [] })).feedback({ requestId: "1", verdict: "good" }),
  ).rejects.toThrow(/`trace`/);
  await expect(
    (await createSkillLibrary({ skills: [], trace: () => {} })).feedback({ requestId: "1", expected: ["gone"] }),
  ).rejects.toThrow(/"gone"/);
});
