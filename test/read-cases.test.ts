import fc from "fast-check";
import { readCases } from "skillgraph/eval";
import { expect, it } from "vitest";
import { fileHolding } from "./support/shop.js";
import { tempFolder } from "./support/temp-folder.js";

const CASES = [
  { input: "订个会议室, 谢谢", expected: ["a", "b"], args: { room: "Maple" }, tags: ["zh"] },
  { input: "hello", expected: [] },
];
const CSV = 'input,expected,args,tags\n"订个会议室, 谢谢",a; b,"{""room"":""Maple""}",zh\nhello,,,\n';
const read = async (name: string, content: string | Buffer, folder?: string) =>
  (await readCases(fileHolding(name, content, folder))).map(({ at: _at, ...rest }) => rest);

it.each([
  ["plain.csv", CSV],
  ["windows.CSV", `\ufeff${CSV.replaceAll("\n", "\r\n")}`],
  ["unicode.csv", Buffer.from(`\ufeff${CSV}`, "utf16le")],
  ["titled.csv", `Cases for March,,,\n,,,\n${CSV},,,\n`],
  [
    "european.csv",
    'sep=;\n Input ;Notes;Expected Skills;Expected Args;Tags\n订个会议室, 谢谢;x;a, b;{"room":"Maple"};zh\nhello;;;;',
  ],
  [
    "cases.jsonl",
    `\ufeff${JSON.stringify({ ...CASES[0], id: 7 })}\r\n\r\n{"Input":"hello","expected":[],"history":null}`,
  ],
])("reads %s as the same cases", async (name, content) => {
  expect(await read(name, content)).toEqual(CASES);
});

it.each([
  ["a.jsonl", '{"input":"a"}\n\n{"input":\n', /a\.jsonl:1: expected: .*\n.*a\.jsonl:3: /],
  ["a.json", '[\n{"input":"a","expected":[]}\n]', /holds a JSON list/],
  ["a.jsonl", "\n", /holds no cases/],
  ["a.csv", "question,answer\na,b", /no header row/],
  ["a.csv", "title\ninput,expected\nhello, there,a", /a\.csv:3: The row has more cells/],
  ["a.csv", "input,expected\nhello", /a\.csv:2: The row ends before/],
  ["a.csv", "input,expected,args\nhello,a,{room: 1}", /a\.csv:2: args: The cell must hold JSON/],
  ["a.csv", "input,expected,expected\nhello,a,b", /two columns.*expected/],
  ["a.csv", Buffer.from("input,expected\ncaf\xe9,a", "latin1"), /not UTF-8/],
])("names the place and the cause in a bad %s", async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

it("reads back any request that a spreadsheet has quoted", async () => {
  const folder = tempFolder();
  const request = fc
    .string({ unit: fc.constantFrom(...'a中,;"\n\t|# '), minLength: 1 })
    .filter((text) => text.trim() !== "");
  const property = fc.asyncProperty(request, fc.constantFrom(",", ";", "\t"), async (input, delimiter) => {
    const csv = `input${delimiter}expected\n"${input.replaceAll('"', '""')}"${delimiter}a\n`;
    expect(await read("any.csv", csv, folder)).toEqual([{ input: input.trim(), expected: ["a"] }]);
  });
  await fc.assert(property, { seed: 7 });
});
