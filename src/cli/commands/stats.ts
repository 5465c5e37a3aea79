import { closeSync, openSync, writeSync } from "node:fs";
import { percent } from "../../eval/rate.js";
import type { Table } from "../../eval/report/table.js";
import { ENOUGH_LABELLED } from "../../eval/stats/judge-canary.js";
import type { Stage } from "../../eval/stats/place-turn.js";
import type { TraceCounts } from "../../eval/stats/read-traces.js";
import { type BadTurn, type TraceStats, traceStats } from "../../eval/stats/trace-stats.js";
import { count, limitOption, refuseToOverwrite, required, type Subcommand, skillsOption } from "../command.js";
import { openCatalog } from "../open-project.js";
import { drawTable, note, paragraphs, showProgress } from "../terminal.js";

const NEXT_STEP: Record<Stage, string> = {
  "not-retrieved": "Run explain on the request, then add examples or run learn",
  "not-chosen": "Sharpen when_to_use and when_not_to_use",
  "wrong-arguments": "Describe the parameters, and add synonyms",
  "failed-to-run": "Call the skill alone with run",
  "wrong-reply": "Check the skill's summary and the system prompt",
};

export const stats: Subcommand<{ minLabelled: number; badTurns?: string; limit: number }> = {
  declare: (program) =>
    program
      .command("stats")
      .description("summarise traces: each skill's record, where bad turns went wrong, canaries to promote")
      .argument("[traces...]", "JSON Lines files written by createSkillLibrary({ trace })")
      .option("--traces <file>", "the same, for one file")
      .addOption(skillsOption())
      .option("--min-labelled <calls>", "labelled calls that a canary needs", count(1), ENOUGH_LABELLED)
      .option("--bad-turns <file>", "write every bad turn and its stage, as JSON Lines")
      .addOption(limitOption(15)),

  async act(settings, args) {
    const { minLabelled, badTurns, limit } = settings;
    const paths = args.length > 0 ? args : [required(settings.traces, "traces", "a trace file")];
    refuseToOverwrite(badTurns, paths);
    const library = settings.skills === undefined ? undefined : await openCatalog(settings);
    const file = badTurns === undefined ? undefined : openSync(badTurns, "w", 0o600);
    const onBadTurn = (turn: BadTurn) => file !== undefined && writeSync(file, `${JSON.stringify(turn)}\n`);
    const report = await traceStats(paths, { library, minLabelled, onBadTurn, onProgress: showProgress });
    if (file !== undefined) closeSync(file);

    noteGaps(report);
    const { turns, labelled, askedAgain, degraded } = report;
    return {
      json: report,
      text: () =>
        paragraphs(
          `${turns} turns: ${labelled} with feedback, ${askedAgain} asked again, ${degraded} ranked without the embedder.`,
          ...tablesOf(report).map((table) => drawTable(table, limit)),
          !library && "Add --skills PATH to judge canaries, and to see the skills that were never offered.",
        ),
    };
  },
};

export function noteGaps({ unreadable, unmatchedFeedback }: TraceCounts): void {
  if (unreadable.count > 0)
    note(`Skipped ${unreadable.count} lines that hold no record: ${unreadable.lines.join(", ")}`);
  if (unmatchedFeedback > 0)
    note(`${unmatchedFeedback} pieces of feedback are about turns that are not in these files.`);
}

function tablesOf({ skills, stages, badTurns, neverChosen, canaries }: TraceStats): Table[] {
  return [
    {
      title: "Skills",
      head: ["Skill", "Version", "Calls", "Success", "Repaired", "Asked", "p50 ms", "p95 ms"],
      rows: skills.map((row) => [
        row.skill,
        row.version ?? "–",
        row.calls,
        ...[row.successRate, row.repairRate, row.questionRate].map(percent),
        row.p50Ms ?? "–",
        row.p95Ms ?? "–",
      ]),
    },
    {
      title: "Bad turns by stage",
      head: ["Stage", "Turns", "Next step"],
      rows: Object.entries(stages).map(([stage, turns]) => [stage, turns, turns > 0 ? NEXT_STEP[stage as Stage] : ""]),
    },
    {
      title: "Bad turns (--bad-turns FILE writes them all)",
      head: ["Stage", "Skill", "Request"],
      rows: badTurns.map(({ stage, skill = "", input }) => [stage, skill, input]),
    },
    {
      title: "Never chosen",
      head: ["Skill", "Times offered"],
      rows: neverChosen.map(({ skill, offered }) => [skill, offered]),
    },
    {
      title: "Canaries",
      head: ["Skill", "Verdict", "Labelled", "Why"],
      rows: canaries.map(({ skill, promote, labelled, reason }) => [
        skill,
        promote ? "promote" : "wait",
        labelled,
        reason,
      ]),
    },
  ];
}
