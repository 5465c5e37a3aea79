import { parseArgs } from "node:util";
import { createSkillLibrary, DEFAULT_WEIGHTS } from "skillgraph";
import { type CaseRow, readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";
import { type Accuracy, type Measures, measureLibrary, measurePeer } from "./routing/measure.js";
import { blend, toolpick } from "./routing/peers.js";
import { measureSpeed } from "./routing/speed.js";
import { storedEmbeddings } from "./routing/stored-embeddings.js";
import { missRatio, percent, printRow, printSpeed, printTargets, type SetResult } from "./routing/targets.js";

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    model: { type: "string", default: "Xenova/all-MiniLM-L6-v2" },
    /** Any of: accuracy, peers, speed, ablation. */
    parts: { type: "string", default: "accuracy,peers,speed" },
  },
});
const [folder = ""] = positionals;
const parts = values.parts.split(",");
const stored = storedEmbeddings(values.model);
const modes = Object.entries({ keywords: undefined, vectors: stored });
const sets = setsIn(folder).map((set) => ({
  set,
  tools: readRows<ToolRow>(folder, set, "tools"),
  cases: readRows<CaseRow>(folder, set, "cases"),
  feedback: readRows<CaseRow>(folder, set, "feedback"),
}));

function printResult(set: string, label: string, result: Accuracy | Measures) {
  const shares = [result.top1, result.recall, result.heldOutTop1, result.heldOutRecall].map(percent);
  if (!("offered" in result)) return printRow(set, label, ...shares);
  const { offered, offeredRecall, noneInScope, noneOutOfScope, contested } = result;
  printRow(
    set,
    label,
    ...shares,
    offered.toFixed(1),
    ...[offeredRecall, noneInScope, noneOutOfScope, contested].map(percent),
  );
}

if (parts.includes("accuracy")) {
  const results: SetResult[] = [];
  console.log(
    "set\tmode\ttop-1\trecall@5\theld-out top-1\theld-out recall@5\toffered\ttheir recall\tnone: in scope\tnone: out of scope\tarbiter",
  );
  for (const { set, tools, cases, feedback } of sets) {
    const isEnglish = cases.filter(({ input }) => /\p{Script=Han}/u.test(input)).length < cases.length / 2;
    for (const [mode, embeddings] of modes) {
      // A long deadline, because a busy machine must not turn a run with vectors into one without.
      const library = await createSkillLibrary({ skills: toSkills(tools), embeddings, embedTimeoutMs: 120_000 });
      const result: SetResult = { set, mode, isEnglish, ours: await measureLibrary(library, cases), peers: [] };
      results.push(result);
      printResult(set, mode, result.ours);
      if (feedback.length > 0) {
        await library.learn(feedback);
        printResult(set, `${mode} after learn`, await measureLibrary(library, cases));
      }
      if (!parts.includes("peers")) continue;
      const peers = embeddings
        ? {
            toolpick: await toolpick(tools, embeddings),
            cosine: await blend(tools, 1, embeddings),
            "0.7/0.3": await blend(tools, 0.7, embeddings),
          }
        : { toolpick: await toolpick(tools), overlap: await blend(tools, 0) };
      for (const [peer, search] of Object.entries(peers)) {
        const accuracy = await measurePeer(search, cases);
        result.peers.push(accuracy);
        printResult(set, `peer: ${peer}, ${mode}`, accuracy);
      }
    }
  }
  if (parts.includes("peers")) {
    console.log("\nset\tmode\tmisses ÷ best peer's\theld out");
    for (const result of results)
      printRow(
        result.set,
        result.mode,
        missRatio(result, "recall").toFixed(2),
        missRatio(result, "heldOutRecall").toFixed(2),
      );
    console.log();
    for (const [mode] of modes) printTargets(results, mode);
  }
}

if (parts.includes("ablation")) {
  printRow("\ntop-1/recall@5 with vectors, without", ...sets.map(({ set }) => set));
  for (const part of Object.keys(DEFAULT_WEIGHTS).filter((part) => part !== "avoid")) {
    const cells = [];
    for (const { tools, cases, feedback } of sets) {
      const options = { embeddings: stored, embedTimeoutMs: 120_000, weights: { [part]: 0 } };
      const library = await createSkillLibrary({ skills: toSkills(tools), ...options });
      if (part === "learned") await library.learn(feedback);
      const { top1, recall } = await measureLibrary(library, cases);
      cells.push(`${percent(top1)}/${percent(recall)}`);
    }
    printRow(part === "learned" ? "learned (after learn)" : part, ...cells);
  }
}

if (parts.includes("speed")) {
  const { set, tools, cases } = sets.reduce((a, b) => (b.tools.length > a.tools.length ? b : a));
  // Fills the store of embeddings, so that the timings leave the embedder out.
  await measureLibrary(
    await createSkillLibrary({ skills: toSkills(tools), embeddings: stored, embedTimeoutMs: 120_000 }),
    cases,
  );
  await stored.embedDocuments(cases.map(({ input }) => input));
  console.log(`\nCPU time on ${set}, embedder excluded`);
  printSpeed(await measureSpeed(tools, cases, stored));
}
