import { createSkillLibrary, localEmbeddings } from "skillgraph";
import { type CaseRow, conversationOf, readRows, setsIn, type ToolRow, toSkills } from "./datasets.js";

const [folder = ""] = process.argv.slice(2);
const modes = { keywords: undefined, vectors: localEmbeddings({ model: "Xenova/all-MiniLM-L6-v2" }) };

console.log("set\tmode\ttop-1\trecall@5");
for (const set of setsIn(folder)) {
  const skills = toSkills(readRows<ToolRow>(folder, set, "tools"));
  const cases = readRows<CaseRow>(folder, set, "cases").filter(({ expected }) => expected.length > 0);
  for (const [mode, embeddings] of Object.entries(modes)) {
    const library = await createSkillLibrary({ skills, embeddings });
    let top1 = 0;
    let recall = 0;
    for (const row of cases) {
      const best = (await library.select(conversationOf(row))).ranking.slice(0, 5).map(({ name }) => name);
      top1 += Number(row.expected.includes(best[0] ?? ""));
      recall += row.expected.filter((name) => best.includes(name)).length / row.expected.length;
    }
    console.log([set, mode, ...[top1, recall].map((sum) => ((100 * sum) / cases.length).toFixed(1))].join("\t"));
  }
}
