import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { createSkillLibrary, loadSkills } from "skillgraph";
import { describe, expect, it, vi } from "vitest";
import { chat } from "./support/chat.js";
import { scriptedModel } from "./support/scripted-model.js";
import { tempFolder } from "./support/temp-folder.js";

async function start(env: object, input: string, ...request: string[]): Promise<string> {
  const running = promisify(execFile)("npm", ["start", "--silent", "--", ...request], {
    env: { ...process.env, ...env },
  });
  running.child.stdin?.end(input);
  return (await running).stdout;
}

describe("npm start", () => {
  it("does the job with no model, and keeps its data on disk", async () => {
    const env = { SKILLGRAPH_WORKSPACE: tempFolder() };
    const output = await start(env, "book a room tomorrow at 3pm\nMaple\nyes\n");
    expect(output).toMatch(
      /No language model is in use.*domain +meetings.*offered +meeting-book-room.*Which room\?.*call +meeting-book-room.*Maple is booked/s,
    );
    expect(await start(env, "", "明天有什么会议安排")).toMatch(/room: Maple.*15:00/);
  });

  it("uses the server that OPENAI_BASE_URL names", async () => {
    const { url } = await scriptedModel([
      { call: "project-get-progress", args: { project: "Apollo" } },
      "Apollo is on track.",
    ]);
    const output = await start(
      { SKILLGRAPH_WORKSPACE: tempFolder(), OPENAI_BASE_URL: url },
      "",
      "How is Apollo going?",
    );
    expect(output).toMatch(/call +project-get-progress {"project":"P-101"}.*Apollo is on track\./s);
    expect(output).not.toContain("No language model");
  });
});

describe("the example library", () => {
  const workspace = async () => {
    vi.stubEnv("SKILLGRAPH_WORKSPACE", tempFolder());
    return createSkillLibrary({ skills: await loadSkills("./skills") });
  };

  it.each([
    ["What is the progress of project Beacon?", /Beacon.*tasks: 3/],
    ["任务 T-102 的进度", /60%/],
    ["生成灯塔的周报", /## Blocked\n.*推送通知设置页面/],
    ["draw the burndown chart for Apollo", /burndown-P-101\.svg/],
  ])("answers %s", async (request, expected) => {
    const { say } = await chat([], undefined, { library: await workspace() });
    expect((await say(request)).messages.at(-1)?.text).toMatch(expected);
  });

  it("deletes a task only after a yes", async () => {
    const library = await workspace();
    const find = () => library.get("task-get-detail")?.run({ task: "T-109" }, { config: {} } as never);
    const { say, answer } = await chat([], [{ call: "task-delete-one", args: { task: "T-109" } }, "Done."], {
      library,
    });
    expect(JSON.stringify(await say("delete task T-109"))).toContain("its comments for good");
    await expect(find()).resolves.toBeDefined();
    await answer("yes");
    await expect(find()).rejects.toThrow("not among the tasks");
  });

  it("has 40 skills or more in 6 domains or more, and every one runs", async () => {
    const values = {
      task: "T-102",
      project: "P-101",
      person: "U-101",
      room: "M-101",
      document: "D-101",
      booking: "B-101",
      release: "R-102",
      day: "2031-03-05",
      starts: "09:00",
      status: "done",
      priority: "low",
      version: "1.0.0",
      title: "A",
      name: "A",
      text: "A",
      query: "a",
    };
    const all = (await workspace()).registry.all().filter(({ gateway }) => !gateway);
    expect(all.length).toBeGreaterThanOrEqual(40);
    expect(new Set(all.map(({ domain }) => domain)).size).toBeGreaterThanOrEqual(6);
    for (const skill of all) {
      vi.stubEnv("SKILLGRAPH_WORKSPACE", tempFolder());
      const args = { ...values, ...(skill.name === "release-roll-back" && { release: "R-101" }) };
      const { raw } = await skill.run(args, { config: {}, language: "en" } as never);
      expect(raw, skill.name).not.toBeNull();
    }
  });
});
