import { InputError } from "../../eval/input-error.js";
import type { Table } from "../../eval/report/table.js";
import type { ExplainedCandidate } from "../../library/explain.js";
import type { ScoreParts } from "../../retrievers/selection.js";
import { suggestion } from "../../tools/spelling.js";
import { collect, EXIT, type Subcommand, searchOptions } from "../command.js";
import { openProject } from "../open-project.js";
import { drawTable, note, paragraphs } from "../terminal.js";

export const explain: Subcommand<{ skill?: string; after?: string[] }> = {
  declare: (program) =>
    searchOptions(program.command("explain"))
      .description("show each candidate for a request, and what earned or cost it its score")
      .argument("<request...>", "what the user said")
      .option("--skill <name>", "also say why this skill was or was not offered")
      .option(
        "--after <message>",
        "an earlier message; repeat for more, oldest first, the last the assistant's",
        collect,
      ),

  async act(settings, words) {
    const { skill, after = [] } = settings;
    const request = words.join(" ");
    if (request.trim() === "") throw new InputError("The request is empty. Give what the user said.");
    const { library, user } = await openProject(settings);
    if (skill !== undefined && !library.get(skill)) {
      const names = library.registry.all().map(({ name }) => name);
      throw new InputError(`No skill is named "${skill}". ${suggestion(skill, names)}`);
    }
    const history = after.map((content, at) => {
      const isReply = after.length > 1 && (after.length - at) % 2 === 1;
      return { role: isReply ? "assistant" : "user", content };
    });
    const explanation = await library.explain([...history, { role: "user", content: request }], { user, skill });
    const { domains, decidedBy, skills, sure, degraded, candidates, skill: named } = explanation;
    if (degraded) note("The embedder failed, so keywords alone ranked these.");
    const isBeyond = named?.candidate && named.candidate.rank > candidates.length;
    const shown = [
      ...candidates.filter(({ score, offered }) => score > 0 || offered),
      ...(isBeyond ? [named.candidate] : []),
    ];
    return {
      json: explanation,
      text: () =>
        paragraphs(
          `Domain: ${domains.length > 0 ? `${domains.join(", ")} (by ${decidedBy})` : "none"}. ` +
            `Offered: ${skills.length || "nothing"}${sure ? `, and ${skills[0]?.name} is a clear match` : ""}.`,
          drawTable(candidatesTable(shown.flatMap((candidate) => candidate ?? []))) || "No skill matches.",
          named ? `${named.name}: ${named.message}` : "Add --skill NAME to see why a skill was not offered.",
        ),
      exitCode: degraded ? EXIT.unable : EXIT.ok,
    };
  },
};

function candidatesTable(candidates: readonly ExplainedCandidate[]): Table {
  const parts = (Object.keys(candidates[0]?.parts ?? {}) as (keyof ScoreParts)[]).filter((part) =>
    candidates.some(({ parts }) => parts[part] !== 0),
  );
  const signed = (value: number) => (value === 0 ? "" : `${value > 0 ? "+" : ""}${value.toFixed(2)}`);
  return {
    title: "Candidates",
    head: ["#", "Skill", "Offered", "Score", ...parts, "Words matched"],
    rows: candidates.map(({ rank, name, via, offered, score, parts: earned, matched }) => [
      rank,
      via ? `${name} (via ${via})` : name,
      offered ? "yes" : "no",
      score.toFixed(2),
      ...parts.map((part) => signed(earned[part])),
      matched.join(" "),
    ]),
  };
}
