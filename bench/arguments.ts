import { parseArgs } from "node:util";
import { AIMessage, HumanMessage, ToolMessage } from "@langchain/core/messages";
import { createSkillLibrary, defineSkill, type JsonObject, localEmbeddings, type SkillLibrary } from "skillgraph";
import { z } from "zod";
import { type Kind, kindOf } from "../src/tools/check/kind-of.js";
import { leavesOf, paramAt, valueAt } from "../src/tools/check/param.js";
import { findProblems } from "../src/tools/schema/find-problems.js";
import { readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";
import { modelFromEnvironment } from "./real-model/connect.js";

interface CallRow {
  now?: string;
  messages: { role: string; content: string }[];
  tool: string;
  args: JsonObject;
  verdict: "run" | "ask";
  params?: string[];
}

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    embeddings: { type: "string" },
    "second-look": { type: "boolean" },
    sets: { type: "string" },
    tuning: { type: "boolean" },
    "held-out": { type: "boolean" },
    misses: { type: "boolean" },
  },
});
const folder = positionals[0] ?? "";
const embeddings = flags.embeddings ? localEmbeddings({ model: flags.embeddings }) : undefined;
// A check survives an embedder that fails, and the figures would then pass for the embedder's.
await embeddings?.embedQuery("ready");
const secondLook = flags["second-look"] ? modelFromEnvironment() : undefined;
await secondLook?.invoke("Say ready.");
/** Rules were written with these rows in view, and never with the rest. */
const TUNED_SHARE = 0.75;
const STRICT_KINDS = ["identifier", "amount", "date"];

async function judge(row: CallRow, library: SkillLibrary) {
  const skill = library.get(row.tool);
  if (!skill) throw new Error(`calls.jsonl names ${row.tool}, which is not in tools.jsonl.`);
  const options = { messages: row.messages, now: row.now ? new Date(row.now) : undefined, timeZone: "UTC" };
  const started = performance.now();
  const checked = await library.checkCall({ name: row.tool, args: row.args }, options);
  const ms = performance.now() - started;
  const leaves = leavesOf(skill, row.args);
  const said = row.messages.map(({ content }) => content.toLowerCase()).join("\n");
  // The label names a top-level parameter. Inside it, the value at fault is one that the messages lack.
  const atFault = leaves.filter(({ path }) => row.params?.includes(path[0] ?? ""));
  const fault =
    atFault.find(
      ({ value, isRequired }) =>
        isRequired && typeof value !== "boolean" && !said.includes(String(value).toLowerCase()),
    ) ?? atFault[0];
  const asked =
    checked.verdict === "ask" ? checked.questions.map(({ path, param = "" }) => path ?? param.split(".")) : [];
  const isStopped = checked.verdict !== "run";
  if (flags.misses && isStopped === (row.verdict === "run")) {
    const values = fault
      ? [[fault.id, fault.value, kindOf(fault, fault.value)]]
      : asked.map((path) => [path.join("."), valueAt(row.args, path)]);
    console.log(
      row.verdict,
      JSON.stringify(checked.verdict === "reject" ? checked.reason : values),
      "<<",
      JSON.stringify(
        row.messages
          .filter(({ role }) => role === "user")
          .map(({ content }) => content)
          .join(" | ")
          .slice(-230),
      ),
    );
  }
  return {
    row,
    ms,
    isStopped,
    isInvalid: (await findProblems(row.args, skill)).length > 0,
    fault: fault ? kindOf(fault, fault.value) : "missing",
    held: new Set(leaves.map((leaf) => kindOf(leaf, leaf.value))),
    asked: new Set(asked.map((path) => kindOf(paramAt(skill, path, row.args), valueAt(row.args, path)))),
  };
}
type Judged = Awaited<ReturnType<typeof judge>>;

function rate(rows: Judged[], counts: (row: Judged) => boolean): string {
  const count = rows.filter(counts).length;
  return rows.length > 0 ? `${((100 * count) / rows.length).toFixed(1)}% (${count}/${rows.length})` : "";
}

function rates(ask: Judged[], run: Judged[], isNeedless = (row: Judged) => row.isStopped) {
  return {
    "ask stopped": rate(ask, ({ isStopped }) => isStopped),
    "run stopped": rate(run, isNeedless),
    "schema alone: ask": rate(ask, ({ isInvalid }) => isInvalid),
    "schema alone: run": rate(run, ({ isInvalid }) => isInvalid),
  };
}

function report(set: string, judged: Judged[]): void {
  const ofVerdict = (verdict: string, rows = judged) => rows.filter(({ row }) => row.verdict === verdict);
  const [ask, run] = [ofVerdict("ask"), ofVerdict("run")];
  const table: Record<string, object> = { all: rates(ask, run) };
  if (!flags.tuning && !flags["held-out"]) {
    const heldOut = judged.slice(Math.floor(judged.length * TUNED_SHARE));
    table["last quarter (held out)"] = rates(ofVerdict("ask", heldOut), ofVerdict("run", heldOut));
  }
  table["ids, amounts, dates"] = rates(
    ask.filter(({ fault }) => STRICT_KINDS.includes(fault)),
    run,
    ({ asked }) => STRICT_KINDS.some((kind) => asked.has(kind as Kind)),
  );
  for (const kind of [...STRICT_KINDS, "recipient", "name", "choice", "flag", "prose", "missing"] as Kind[]) {
    table[kind] = rates(
      ask.filter(({ fault }) => fault === kind),
      run.filter(({ held }) => held.has(kind)),
      ({ asked }) => asked.has(kind),
    );
  }
  const times = judged.map(({ ms }) => ms).sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.95].map((share) => times[Math.floor(times.length * share)]?.toFixed(2));
  console.log(`\n${set}: median ${median} ms a call, 95th percentile ${slow} ms`);
  console.table(table);
}

/** The worst case: no value has a source, so every message is read in every way. */
async function timeLongConversations(): Promise<void> {
  const schema = z.object({ room: z.string(), day: z.iso.date(), seats: z.int(), host: z.string() });
  const library = await createSkillLibrary({ skills: [defineSkill({ name: "book", schema, run: () => "" })] });
  const call = { name: "book", args: { room: "room_3", day: "2040-02-02", seats: 7777, host: "Ines Walker" } };
  const table: Record<string, object> = {};
  for (const length of [8, 100, 252, 500, 1000]) {
    const messages = Array.from({ length: length / 4 }, (_, at) => [
      new HumanMessage(`What is on next Friday at half past four for team ${at}?`),
      new AIMessage({ content: "", tool_calls: [{ id: `c${at}`, name: "list", args: { team: at } }] }),
      new ToolMessage({ tool_call_id: `c${at}`, content: JSON.stringify([{ id: `B-${at}`, day: "2031-03-05" }]) }),
      new AIMessage("There is one meeting. Shall I move it?"),
    ]).flat();
    const times: number[] = [];
    for (let repeat = 0; repeat < 9; repeat++) {
      const started = performance.now();
      await library.checkCall(call, { messages });
      times.push(performance.now() - started);
    }
    const ms = Math.min(...times);
    table[`${length} messages`] = { ms: Number(ms.toFixed(1)), "µs a message": Math.round((1000 * ms) / length) };
  }
  console.log("\nFour invented values in a long conversation, best of 9");
  console.table(table);
}

for (const set of flags.sets?.split(",") ?? setsIn(positionals[0])) {
  const all = readRows<CallRow>(folder, set, "calls");
  if (all.length === 0) continue;
  const split = Math.floor(all.length * TUNED_SHARE);
  const rows = all.slice(flags["held-out"] ? split : 0, flags.tuning ? split : undefined);
  const tools = readRows<ToolRow>(folder, set, "tools").filter(({ name }) => rows.some(({ tool }) => tool === name));
  const options = { skills: toSkills(tools), paraphrase: { embeddings, secondLook } };
  const library = await createSkillLibrary(options);
  const judged: Judged[] = [];
  for (const row of rows) judged.push(await judge(row, library));
  report(set, judged);
}
if (Object.keys(flags).length === 0) await timeLongConversations();
