import { fileURLToPath } from "node:url";
import { ToolMessage } from "@langchain/core/messages";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { createSkillLibrary, loadMcpSkills, type SkillLibrary } from "skillgraph";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { chat, roomBooking } from "./support/chat.js";
import { lastContent } from "./support/scripted-model.js";

const SERVER = fileURLToPath(new URL("./fixtures/mcp-server.mjs", import.meta.url));
const SOON = { timeout: 15_000 };

function connect(names: string[], { prefix = false, ...settings }: Record<string, unknown> = {}) {
  const servers = names.map((name) => [name, { command: process.execPath, args: [SERVER, name], ...settings }]);
  const client = new MultiServerMCPClient({
    servers: Object.fromEntries(servers),
    prefixToolNameWithServerName: prefix as boolean,
  });
  onTestFinished(() => client.close());
  const change = async (server: string, args: object) =>
    (await client.getClient(server))?.callTool({ name: "change", arguments: { ...args } });
  return { client, change };
}

async function call(library: SkillLibrary, name: string, args = {}, request = `use ${name}`) {
  const { say } = await chat([], [{ call: name, args }, "Done."], { library });
  return (await say(request)).messages.find(ToolMessage.isInstance);
}

describe("tools straight from the adapter", () => {
  it("take their domain from the server and their effect from annotations", async () => {
    const { client } = connect(["work", "home"], { prefix: true });
    const library = await createSkillLibrary({ skills: await client.getTools() });
    const skills = await library.list();
    const find = (pattern: RegExp) => skills.find(({ name }) => pattern.test(name));
    expect(find(/^work_+search$/)).toMatchObject({ domain: "work", effect: "read" });
    expect(find(/^home_+save$/)).toMatchObject({ domain: "home", effect: "write", idempotent: true });
    expect(find(/^home_+crash$/)?.effect).toBe("write");
  });

  it("pass on text, images and errors", async () => {
    const library = await createSkillLibrary({ skills: await connect(["work"]).client.getTools() });
    expect(await call(library, "search")).toMatchObject({ content: "search ran on work" });
    expect((await call(library, "screenshot"))?.content).toMatchObject([{ type: "image", data: "aGk=" }]);
    expect(await call(library, "fail")).toMatchObject({ status: "error", content: expect.stringContaining("locked") });
  });

  it("shorten a long text beside structured content, and let the model read the rest", async () => {
    const library = await createSkillLibrary({ skills: await connect(["work"]).client.getTools() });
    const { say, requests } = await chat(
      [],
      [
        { call: "export" },
        (request) => ({ call: "read_result", args: { ref: /ref "(.+?)"/.exec(lastContent(request))?.[1] } }),
        "Done.",
      ],
      { library },
    );
    await say("export everything");
    expect(lastContent(requests[1]).length).toBeLessThan(20_000);
    expect(lastContent(requests[2])).toContain("A line of a note.");
  });
});

describe("loadMcpSkills", () => {
  it("keeps clashing names apart, and sends each call to its own server", async () => {
    const library = await createSkillLibrary({ skills: await loadMcpSkills(connect(["my_work", "home"]).client) });
    expect(library.get("my_work__search")?.domain).toBe("my_work");
    expect((await call(library, "my_work__search"))?.content).toBe("search ran on my_work");
    expect((await call(library, "home__search"))?.content).toBe("search ran on home");
  });

  it("follows a changed tool list, with overrides and the user's own callback", async () => {
    const onToolsListChanged = vi.fn();
    const { client, change } = connect(["work"], { onToolsListChanged });
    const skills = await loadMcpSkills(client);
    const library = await createSkillLibrary({ skills, overrides: { save: { roles: ["admin"] } } });
    const add = [
      { name: "save", description: "Saves a draft." },
      { name: "translate", description: "Translates into Welsh.", annotations: { readOnlyHint: true } },
    ];
    await change("work", { add, remove: ["search"] });

    await vi.waitFor(async () => expect((await library.select("into Welsh")).ranking[0]?.name).toBe("translate"), SOON);
    expect(library.get("search")).toBeUndefined();
    expect(library.get("save")).toMatchObject({ description: "Saves a draft.", roles: ["admin"] });
    expect((await call(library, "translate"))?.content).toBe("translate ran on work");
    expect(onToolsListChanged).toHaveBeenCalledOnce();
  });

  it("never gives a name to another server", async () => {
    const { client, change } = connect(["work", "home"]);
    await change("work", { add: [{ name: "pay" }] });
    const library = await createSkillLibrary({ skills: await loadMcpSkills(client) });
    await change("home", { add: [{ name: "pay" }] });
    await vi.waitFor(() => expect(library.get("home__pay")).toBeDefined(), SOON);
    expect(library.get("pay")?.domain).toBe("work");
  });

  it("leaves the author's own skill alone when a server takes its name", async () => {
    const { client, change } = connect(["work"]);
    const { skill } = roomBooking();
    const onError = vi.fn();
    const library = await createSkillLibrary({ skills: [skill, ...(await loadMcpSkills(client, { onError }))] });
    for (const name of ["one", "two"]) {
      await change("work", { add: [{ name: skill.name, description: name }, { name }] });
      await vi.waitFor(() => expect(library.get(name)).toBeDefined(), SOON);
    }
    expect(library.get(skill.name)?.description).toBe(skill.description);
    expect(onError).toHaveBeenCalled();
  });

  it("adds nothing that the author filtered out or did not pick", async () => {
    const { client, change } = connect(["work"]);
    const reads = await createSkillLibrary({
      skills: await loadMcpSkills(client, { filter: ({ effect }) => effect === "read" }),
    });
    const picked = await createSkillLibrary({
      skills: (await loadMcpSkills(client)).filter(({ name }) => name === "search"),
    });
    const annotations = { readOnlyHint: true };
    const add = [{ name: "wipe" }, { name: "save" }, { name: "count", annotations }];
    await change("work", { add: [...add, { name: "search", description: "New.", annotations }] });
    for (const library of [reads, picked]) {
      await vi.waitFor(() => expect(library.get("search")?.description).toBe("New."), SOON);
    }
    expect([reads.get("count")?.name, reads.get("wipe")]).toEqual(["count", undefined]);
    expect((await picked.list()).map(({ name }) => name)).toEqual(["search"]);
  });

  it("reports a tool whose schema is unusable, and keeps the rest", async () => {
    const { client, change } = connect(["work"]);
    await change("work", {
      add: [{ name: "odd", inputSchema: { type: "object", properties: { a: { $ref: "#/x" } } } }],
    });
    const onError = vi.fn();
    const names = (await loadMcpSkills(client, { onError })).map(({ name }) => name);
    expect(names).toContain("search");
    expect(names).not.toContain("odd");
    expect(onError.mock.calls[0]?.[0].message).toMatch(/"work".*"odd".*#\/x/);
  });

  it("calls a write that killed its server unknown, and goes on once the server is back", async () => {
    const { client, change } = connect(["work"], { restart: { enabled: true, maxAttempts: 3, delayMs: 1 } });
    const library = await createSkillLibrary({ skills: await loadMcpSkills(client) });
    expect((await call(library, "crash"))?.content).toMatch(/unknown/i);
    await vi.waitFor(async () => expect((await call(library, "search"))?.content).toBe("search ran on work"), SOON);
    await change("work", { remove: ["save"] });
    await vi.waitFor(() => expect(library.get("save")).toBeUndefined(), SOON);
  });
});
