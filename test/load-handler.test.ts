import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { loadSkills, sourceFileOf } from "skillgraph";
import { describe, expect, it } from "vitest";
import { chat } from "./support/chat.js";
import { lastContent } from "./support/scripted-model.js";
import { ECHO, libraryOf, skill } from "./support/skill-folders.js";
import { writeFiles } from "./support/write-files.js";

describe("a handler", () => {
  it("is not run until its skill is used", async () => {
    const handler = `import { writeFileSync } from "node:fs";
      writeFileSync(new URL("./ran", import.meta.url), ""); export const run = () => "ok";`;
    const folder = writeFiles(skill("a", "", handler));
    const skills = await loadSkills(folder);
    const { say, library } = await chat(skills, [{ call: "a" }, "Done."]);
    await library.select("a");
    expect(existsSync(join(folder, "a/ran"))).toBe(false);
    await say("a");
    expect(existsSync(join(folder, "a/ran"))).toBe(true);
  });

  it.each([
    [
      "handler.ts",
      'import { SkillError } from "skillgraph"; enum A { b = "ok" } export const run = () => SkillError && A.b;',
    ],
    ["handler.mjs", 'import { SkillError } from "skillgraph"; export default { run: () => SkillError && "ok" };'],
    ["index.cjs", 'module.exports = { run: () => 1, summarize: () => "ok" };'],
    ["anything.js", 'module.exports = async () => "ok";'],
    [
      "handler.js",
      'Object.defineProperty(exports, "__esModule", { value: true }); exports.default = { run: () => "ok" };',
    ],
  ])("works as %s in a linked package", async (name, code) => {
    const home = "node_modules/.store/pack";
    const folder = writeFiles({ [`${home}/a/manifest.yaml`]: "name: a\ndescription: A.", [`${home}/a/${name}`]: code });
    symlinkSync(join(folder, home), join(folder, "pack"));
    symlinkSync(folder, join(folder, home, "loop"));
    const [loaded] = await loadSkills(folder);
    expect(await loaded?.invoke({} as never)).toBe("ok");
    expect(loaded && sourceFileOf(loaded)).toEqual({ file: join(folder, "pack/a/manifest.yaml"), line: 1 });
  });

  it("shares one finished copy of a module with a handler that loads at the same time", async () => {
    const files = ["a", "b"].flatMap((name) => [
      [`${name}/manifest.yaml`, `name: ${name}\ndescription: Counts.`],
      [
        `${name}/handler.ts`,
        'import { next } from "../counter.js"; const first: number = next(); export default () => first;',
      ],
    ]);
    const counter = `await new Promise((done) => setTimeout(done, 50));
      let count: number = 0; export const next = () => ++count;`;
    const skills = await loadSkills(writeFiles({ ...Object.fromEntries(files), "counter.ts": counter }));
    const results = await Promise.all([...skills, ...skills].map((loaded) => loaded.invoke({} as never)));
    expect(results.sort()).toEqual(["1", "1", "2", "2"]);
  });

  it("supplies the lookup for a write whose outcome is unknown", async () => {
    const handler = `export const run = () => { throw new Error("socket hang up"); };
      export const reconcile = () => ({ happened: true, result: "paid earlier" });`;
    const library = await libraryOf(skill("pay", "reconcile: true", handler));
    const { say, requests } = await chat([], [{ call: "pay" }, "Done."], { library });
    await say("pay");
    expect(lastContent(requests[1])).toContain("paid earlier");
  });

  it("does not spend its skill's deadline on loading", async () => {
    const handler = 'await new Promise((done) => setTimeout(done, 1200)); export default () => "paid";';
    const library = await libraryOf(skill("pay", "timeout_ms: 1000", handler));
    const { say, requests } = await chat([], [{ call: "pay" }, "Done."], { library });
    await say("pay");
    expect(lastContent(requests[1])).toBe("paid");
  });

  it("supplies resolvers, hidden values and fallbacks", async () => {
    const manifest = `effect: read
fallbacks: [{ name: cache }]
params:
  - { name: city, required: true, resolve: findCity }
  - { name: tenant, required: true, hidden: tenantOf }`;
    const handler = `export const run = () => { throw new Error("down"); };
      export const cache = (args) => args.city + " for " + args.tenant;
      export const findCity = (text) => [{ value: "LIS", label: text }];
      export const tenantOf = () => "acme";`;
    const library = await libraryOf(skill("a", manifest, handler));
    const { say, requests } = await chat([], [{ call: "a", args: { city: "Lisbon" } }, "Done."], { library });
    await say("a for Lisbon");
    expect(lastContent(requests[1])).toContain("LIS for acme");
  });

  it("supplies an approval rule that holds from the first call", async () => {
    const manifest = "approval: { when: isLarge }\nparams: [{ name: amount, type: number }]";
    for (const [amount, pauses] of [
      [5, false],
      [500, true],
    ]) {
      const library = await libraryOf(skill("pay", manifest, `${ECHO} export const isLarge = (a) => a.amount > 100;`));
      const { say } = await chat([], [{ call: "pay", args: { amount } }, "Done."], { library });
      expect("__interrupt__" in (await say(`pay ${amount}`))).toBe(pauses);
    }
  });

  it.each([
    ["reconcile: lookUp", ECHO, /manifest.yaml:3.*nothing ran.*"lookUp"/],
    ["", `${ECHO} export const approval = true;`, /"approval".*only if the manifest sets it/],
    ["", "export default {", /handler.js could not be loaded/],
  ])("runs nothing when it does not match its manifest (%#)", async (manifest, handler, message) => {
    const [loaded] = await loadSkills(writeFiles(skill("a", manifest, handler)));
    await expect(loaded?.invoke({} as never)).rejects.toThrow(message);
  });
});
