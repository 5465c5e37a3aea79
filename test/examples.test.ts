import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { scriptedModel } from "./support/scripted-model.js";

it.each([
  ["graph", /order id.*shipped/is],
  ["middleware", /shipped/],
  ["parent-graph", /shipped/],
  ["own-graph", /shipped/],
  ["retriever", /^order-refund/],
])("runs examples/%s.ts", async (name, expected) => {
  const { url } = await scriptedModel([
    { call: "order-get", args: { orderId: "A-1042" } },
    ({ messages }) => messages.findLast(({ role }) => role === "tool")?.content ?? "",
  ]);
  const env = { ...process.env, OPENAI_BASE_URL: url, OPENAI_API_KEY: "none" };
  expect((await promisify(execFile)("node", ["--import", "tsx", `examples/${name}.ts`], { env })).stdout).toMatch(
    expected,
  );
});

const pages = [
  "README.md",
  ...readdirSync("docs")
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

it("shows examples in the docs as they are in their files", () => {
  const shown = pages.flatMap((page) => [
    ...readFileSync(page, "utf8").matchAll(/<!-- (examples\/\S+) -->\n+```\w*\n(.*?)```/gs),
  ]);
  expect(shown.length).toBeGreaterThan(4);
  for (const [, file, code] of shown) expect(code, file).toBe(readFileSync(file, "utf8"));
});

it("links only to files that exist", () => {
  const targets = pages.flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/\]\((?!https?:)([^)#\s]+)/g)].map(([, link]) => join(dirname(page), link)),
  );
  expect(targets.filter((target) => !existsSync(target))).toEqual([]);
});
