import { questionsOf } from "skillgraph";
import { describe, expect, it, vi } from "vitest";
import { library } from "../examples/workspace.js";
import { chat } from "./support/chat.js";
import { lastContent, type Script, toolNames } from "./support/scripted-model.js";
import { tempFolder } from "./support/temp-folder.js";

async function workspace(script?: Script) {
  vi.stubEnv("SKILLGRAPH_WORKSPACE", tempFolder());
  return chat([], script, { library }, { user: { id: "ann", roles: ["admin"] } });
}

describe("the example library", () => {
  it("books no room and no hour that the model made up", async () => {
    const args = { room: "M-101", day: "2031-03-05", starts: "15:00" };
    const { say, answer, requests } = await workspace([{ call: "meeting-book-room", args }, "Booked."]);
    const questions = questionsOf(await say("Book a room on March 5, 2031, in the afternoon"));
    expect(questions.map(({ param }) => param)).toEqual(["room", "starts"]);
    await answer("Cedar, at half past four in the afternoon");
    expect(lastContent(requests[1])).toMatch(/Cedar.*16:30/s);
  });

  it("turns a project's name into its id", async () => {
    const { say, requests } = await workspace([{ call: "project-get-progress", args: { project: "灯塔" } }, "好。"]);
    await say("灯塔项目进展如何");
    expect(requests[1]?.messages.at(-2)).toMatchObject({
      tool_calls: [{ function: { arguments: '{"project":"P-102"}' } }],
    });
  });

  it("sends a name in the wrong parameter back to the model, and asks about one that fits none", async () => {
    const list = (args: object) => ({ call: "task-list-open", args });
    const script = [list({ project: "张敏" }), list({ person: "张敏" }), "好。", list({ project: "泰山" })];
    const { say, answer, requests } = await workspace(script);
    expect(questionsOf(await say("列出张敏的任务"))).toEqual([]);
    expect(JSON.parse(lastContent(requests[1])).message).toContain("send it as person");
    expect(questionsOf(await say("列出泰山项目的任务"))).toMatchObject([{ param: "project" }]);
    expect(questionsOf(await answer("张敏"))[0]?.prompt).toContain("没有找到“张敏”");
  });

  it("publishes a release only after listing the pending ones", async () => {
    const publish = { call: "release-publish-version", args: { release: "R-102" } };
    const { say, answer, requests } = await workspace([publish, { call: "release-list-pending" }, publish, "Done."]);
    const [approval] = questionsOf(await say("Publish the release R-102"));
    if (approval) await answer("yes");
    expect(toolNames(requests[0])).toContain("release-list-pending");
    expect(JSON.stringify(requests[0]?.tools)).toContain("Only after a successful call of release-list-pending");
    expect(JSON.parse(lastContent(requests[1])).type).toBe("missing_prerequisite");
    expect(lastContent(requests[3])).toContain("published");
  });

  it("offers a choice when a command names two people", async () => {
    const { say, answer } = await workspace();
    let questions = questionsOf(await say('create a task "Fix login" in Beacon for Li'));
    if (questions[0]?.kind === "skill") questions = questionsOf(await answer("task-create-new"));
    expect(questions.map(({ choices }) => choices?.length)).toEqual([2]);
  });

  it("names the room in a confirmation when there is no model", async () => {
    const { say } = await workspace();
    expect(questionsOf(await say("Book the Maple room tomorrow at 3pm"))[0]?.prompt).toContain("room=Maple (M-101)");
  });
});
