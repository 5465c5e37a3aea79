import { defineGateway, defineSkill, type GatewayDefinition, questionsOf } from "skillgraph";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { chat } from "./support/chat.js";
import { toolNames } from "./support/scripted-model.js";

function reports(settings: Partial<GatewayDefinition> = {}, weeklyRoles?: string[]) {
  const written: string[] = [];
  const child = (name: string, roles?: string[]) =>
    defineSkill({
      name,
      roles,
      description: `Writes the ${name} report.`,
      schema: z.object({ project: z.string() }),
      run: ({ project }) => written.push(`${name} ${project}`),
    });
  const skills = [child("daily"), child("weekly", weeklyRoles)];
  return { written, gateway: defineGateway({ name: "report", description: "Writes reports.", skills, ...settings }) };
}

const callGateway = { call: "report" };
const callWeekly = { call: "weekly", args: { project: "Apollo" } };

describe("a gateway", () => {
  it("is drawn as a subgraph", async () => {
    const { graph } = await chat([reports().gateway]);
    expect(Object.keys((await graph.getGraphAsync({ xray: true })).nodes)).toEqual(
      expect.arrayContaining(["gateway_report:pickChild", "gateway_report:fillArgs"]),
    );
  });

  it("is one tool to the model, picks a child by retrieval, and keeps its own model call out of the stream", async () => {
    const { gateway, written } = reports();
    const { graph, config, requests } = await chat([gateway], [callGateway, callWeekly, "Done."]);
    const streamed: unknown[] = [];
    for await (const [, chunk] of await graph.stream(
      { messages: ["The weekly report for Apollo"] },
      { ...config, streamMode: "messages", subgraphs: true },
    ))
      streamed.push(chunk[0]);
    expect(requests.map(toolNames)).toEqual([["report"], ["weekly"], ["report"]]);
    expect(written).toEqual(["weekly Apollo"]);
    expect(JSON.stringify(streamed)).toContain('"name":"report"');
    expect(JSON.stringify(streamed)).not.toContain('"name":"weekly"');
  });

  it("puts the author's rule first", async () => {
    const { gateway, written } = reports({ route: () => "weekly" });
    await (await chat([gateway], [callGateway, callWeekly, "Done."])).say("The daily report for Apollo");
    expect(written).toEqual(["weekly Apollo"]);
  });

  it("asks the model when retrieval is unsure", async () => {
    const { gateway, written } = reports();
    const { say, requests } = await chat([gateway], [callGateway, callWeekly, "Done."]);
    await say("A report on Apollo since Monday");
    expect(toolNames(requests[1]).sort()).toEqual(["daily", "weekly"]);
    expect(written).toEqual(["weekly Apollo"]);
  });

  it("asks the user last, and checks the child's call like any other", async () => {
    const { gateway, written } = reports();
    const { say, answer } = await chat([gateway], [callGateway, "Unclear.", { call: "weekly" }, "Done."]);
    expect(questionsOf(await say("Write a report"))).toMatchObject([{ kind: "skill" }]);
    expect(questionsOf(await answer("weekly"))).toMatchObject([{ skill: "weekly", param: "project" }]);
    await answer("Apollo");
    expect(written).toEqual(["weekly Apollo"]);
  });

  it("does not let the model go round it, nor reach a child the user may not run", async () => {
    const { gateway, written } = reports({ route: () => "weekly" }, ["lead"]);
    await (await chat([gateway], [{ call: "daily", args: { project: "Apollo" } }, callGateway, "Sorry."])).say(
      "Report on Apollo",
    );
    expect(written).toEqual([]);
  });

  it("can be called alone", async () => {
    const { gateway, written } = reports();
    await gateway.invoke({ skill: "daily", args: { project: "Apollo" } });
    expect(written).toEqual(["daily Apollo"]);
    await expect(gateway.invoke({})).rejects.toThrow(/daily, weekly/);
  });
});
