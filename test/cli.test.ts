import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";
import { scaffoldSkill } from "skillgraph/eval";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { startOpenAiServer } from "./support/openai-server.js";
import { fileHolding, jsonLines, SHOP, slangFeedback } from "./support/shop.js";
import { tempFolder } from "./support/temp-folder.js";

// Each test starts several processes.
vi.setConfig({ testTimeout: 180_000 });

const inRepository = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const TSX = pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href;

// Bundled once, because compiling the package again in each process would take most of the time.
const BUNDLE = inRepository(`.skillgraph/cli-${process.pid}`);
beforeAll(async () => {
  const entryPoints = [inRepository("src/cli/main.ts")];
  await build({
    entryPoints,
    outdir: BUNDLE,
    bundle: true,
    splitting: true,
    packages: "external",
    format: "esm",
    platform: "node",
  });
});
afterAll(() => rmSync(BUNDLE, { recursive: true, force: true }));

function project(files: Record<string, string> = {}, variables: Record<string, string> = {}) {
  const folder = tempFolder();
  for (const [name, content] of Object.entries(files)) fileHolding(name, content, folder);
  const env = { ...process.env, TSX_TSCONFIG_PATH: inRepository("tsconfig.json"), ...variables };
  const node = (args: string[], input = "") =>
    new Promise<{ code: unknown; out: string; err: string }>((done) => {
      const child = execFile(process.execPath, args, { cwd: folder, env }, (error, out, err) =>
        done({ code: error ? error.code : 0, out, err }),
      );
      child.stdin?.end(input);
    });
  const skillgraph = (line: string, input?: string) => node([join(BUNDLE, "main.js"), ...line.split(" ")], input);
  return { folder, node, skillgraph };
}

const SHOP_FILES = {
  "tools.jsonl": jsonLines(Object.entries(SHOP).map(([name, description]) => ({ name, description }))),
  "cases.csv": "input,expected\nwhere is the zorvex,order-track-parcel\nprint my invoice,order-print-invoice\n",
  "feedback.jsonl": jsonLines(slangFeedback()),
  "skillgraph.config.json": JSON.stringify({ skills: "tools.jsonl", cases: "cases.csv", learned: "learned.json" }),
};

it("walks the loop: measure, explain, learn, and prove that nothing broke", async () => {
  const { folder, skillgraph } = project(SHOP_FILES);
  const first = await skillgraph("eval --json --min-top1 80%");
  expect([first.code, JSON.parse(first.out).top1]).toEqual([1, 0.5]);
  fileHolding("before.json", first.out, folder);

  expect((await skillgraph("explain zorvex --skill order-track-parcel")).out).toMatch(/order-track-parcel: .*example/);
  expect(await skillgraph("learn --feedback feedback.jsonl")).toMatchObject({ code: 0 });
  const second = await skillgraph("eval --baseline before.json --html report.html --json");
  expect(JSON.parse(second.out)).toMatchObject({ top1: 1, baseline: { changes: [{ input: "where is the zorvex" }] } });
  expect([second.code, existsSync(join(folder, "report.html"))]).toEqual([0, true]);

  fileHolding("after.json", second.out, folder);
  const forgetful = await skillgraph(
    `eval --baseline after.json --skills tools.jsonl --cases cases.csv --config ${fileHolding("none.json", "{}")}`,
  );
  expect(forgetful).toMatchObject({ code: 1, out: expect.stringMatching(/broke.*where is the zorvex/) });
});

it("exits 2 with the cause when it cannot work, and 1 when a check fails", async () => {
  const { skillgraph } = project({ ...SHOP_FILES, "typo.json": '{"skils":"x"}' });
  expect(await skillgraph("list --config typo.json")).toMatchObject({
    code: 2,
    err: expect.stringContaining('mean "skills"'),
  });
  expect(await skillgraph("eval --cases absent.jsonl --json")).toMatchObject({ code: 2, out: "" });
  expect(await skillgraph("eval --html cases.csv")).toMatchObject({
    code: 2,
    err: expect.stringContaining("also be written"),
  });
  expect(await skillgraph("lint --strict")).toMatchObject({
    code: 1,
    out: expect.stringContaining("Fix: Add when_to_use"),
  });
});

it("calls a model only when asked, and a second run asks only what failed", async () => {
  const asked: string[] = [];
  const server = await startOpenAiServer(({ messages }) =>
    asked.push(messages.at(-1)?.content ?? "") === 1 ? { httpStatus: 400 } : { call: "order-print-invoice" },
  );
  onTestFinished(async () => void (await server.close()));
  const { folder, skillgraph } = project(SHOP_FILES, { OPENAI_BASE_URL: server.url });
  expect([(await skillgraph("eval")).code, asked]).toEqual([0, []]);
  expect(await skillgraph("eval --model small")).toMatchObject({
    code: 2,
    err: expect.stringContaining("no reply to 1"),
  });
  expect(await skillgraph("eval --model small")).toMatchObject({
    code: 0,
    out: expect.stringMatching(/small +50\.0%/),
  });
  expect([asked.length, asked[2], readdirSync(join(folder, ".skillgraph"))]).toEqual([3, asked[0], []]);
});

it("scaffolds skills that lint clean and pass their own tests", async () => {
  const { folder, node, skillgraph } = project();
  const { files } = JSON.parse((await skillgraph("new invoice --template gateway --json")).out);
  for (const action of ["list", "get", "create", "update", "delete"]) {
    files.push(...(await scaffoldSkill({ name: `order-${action}-record`, folder: join(folder, "skills") })));
  }
  const tests: string[] = files.filter((file: string) => file.endsWith(".test.mjs"));
  const imports = tests.map((file) => `import "./${file.slice(file.lastIndexOf("skills/"))}";`);
  expect(await node(["--import", TSX, fileHolding("all.mjs", imports.join("\n"), folder)])).toMatchObject({
    code: 0,
    out: expect.stringMatching(/pass 8\b/),
  });
  expect(await skillgraph("lint --skills skills --strict")).toMatchObject({ code: 0 });
  await expect(scaffoldSkill({ name: "order-get-record", folder: join(folder, "skills") })).rejects.toThrow(/exists/);
  await expect(scaffoldSkill({ name: "../outside", folder, template: "get" })).rejects.toThrow(/lower-case/);
});

it("lists, runs and chats, and stats reads the feedback given in the chat", async () => {
  const config = 'console.log("noise"); export default { skills: "skills", traces: "traces.jsonl" };';
  const { folder, skillgraph } = project({ "skillgraph.config.ts": config });
  for (const name of ["order-list-all", "order-get-detail"])
    await scaffoldSkill({ name, folder: join(folder, "skills") });

  expect(JSON.parse((await skillgraph("list --json")).out).skills).toHaveLength(2);
  expect(JSON.parse((await skillgraph("run order-get-detail id=A-1 --json")).out).raw).toEqual({
    id: "A-1",
    title: "First",
  });
  expect(await skillgraph("run order-get-detail id=A-9")).toMatchObject({
    code: 1,
    out: expect.stringContaining("not_found"),
  });
  const chat = await skillgraph("chat", "order-list-all\n/expected order-get-detail\n");
  expect(chat).toMatchObject({ code: 0, out: expect.stringMatching(/First.*Noted/s) });

  const stats = JSON.parse((await skillgraph("stats --json --bad-turns bad.jsonl")).out);
  expect(stats).toMatchObject({ turns: 1, skills: [{ skill: "order-list-all", version: "1", successRate: 1 }] });
  expect(JSON.parse(readFileSync(join(folder, "bad.jsonl"), "utf8"))).toMatchObject({ stage: "not-chosen" });
});
