import { existsSync } from "node:fs";
import { readCases } from "../../eval/cases/read-cases.js";
import { confirmedRequests } from "../../eval/learn/confirmed-requests.js";
import { type LearnReport, learnFromFeedback } from "../../eval/learn/learn-from-feedback.js";
import { TUNING_FORMAT } from "../../eval/learn/tuning.js";
import { percent } from "../../eval/rate.js";
import { measuresTable } from "../../eval/report/eval-tables.js";
import {
  EXIT,
  limitOption,
  refuseToOverwrite,
  required,
  type Subcommand,
  saveFile,
  searchOptions,
} from "../command.js";
import { libraryOptionsOf, userOf } from "../open-project.js";
import { drawTable, paragraphs, showProgress, whileWaiting } from "../terminal.js";
import { noteGaps } from "./stats.js";

const DEFAULT_FILE = "skillgraph.learned.json";

export const learn: Subcommand<{ feedback?: string; exportPairs?: string; dryRun?: boolean; limit: number }> = {
  declare: (program) =>
    searchOptions(program.command("learn"))
      .description("turn feedback into examples, weights and thresholds; exits 1 unless held-back cases improve")
      .option("--traces <file>", "learn from the turns here that feedback confirms")
      .option("--feedback <file>", "learn from labelled requests, in the format of cases")
      .option("--cases <file>", "hold these back too, beside a fifth of the feedback")
      .option("--export-pairs <file>", "write request and skill pairs for fine-tuning an embedder")
      .option("--dry-run", "save nothing that was learned")
      .addOption(limitOption(5))
      .addHelpText("after", `\nThe result is added to the --learned file (default: ${DEFAULT_FILE}).`),

  async act(settings) {
    const { learned: file = DEFAULT_FILE, exportPairs, dryRun, limit, configured } = settings;
    const inputs = [settings.feedback, settings.traces, settings.cases, settings.skills];
    refuseToOverwrite(file, inputs);
    refuseToOverwrite(exportPairs, [file, ...inputs]);
    const usesTraces = settings.feedback === undefined || settings.traces !== configured.traces;
    const traces = usesTraces && required(settings.traces, "traces", "--feedback FILE or --traces FILE");
    const feedback = [
      ...(traces ? await confirmedRequests(traces, { onProgress: showProgress, onRead: noteGaps }) : []),
      ...(settings.feedback === undefined ? [] : await readCases(settings.feedback)),
    ];
    const cases = settings.cases === undefined ? [] : await readCases(settings.cases);
    const library = await libraryOptionsOf({ ...settings, learned: existsSync(file) ? file : undefined });
    const learning = learnFromFeedback({ library, feedback, cases, user: userOf(settings), onProgress: showProgress });
    const { pairs, tuning, ...report } = await whileWaiting(`Learning from ${feedback.length} requests`, learning);

    const saved = tuning && !dryRun ? file : undefined;
    if (saved) saveFile(saved, `${JSON.stringify({ format: TUNING_FORMAT, ...tuning }, null, 1)}\n`);
    if (exportPairs) saveFile(exportPairs, pairs.map((pair) => `${JSON.stringify(pair)}\n`).join(""));
    const changed = { weights: tuning?.weights, thresholds: tuning?.thresholds };
    const usage =
      saved === configured.learned ? "" : ` Use it with --learned ${saved}, or set "learned" in the configuration.`;
    return {
      json: { ...report, ...changed, saved },
      text: () =>
        paragraphs(
          describe(report, limit),
          `${report.reason} ${saved ? `Saved ${saved}.${usage}` : "Nothing was saved."}`,
          Object.entries(changed)
            .flatMap(([group, values = {}]) =>
              Object.entries(values).map(([key, value]) => `${group}.${key} = ${value}`),
            )
            .join("\n"),
          exportPairs && `Wrote ${pairs.length} pairs to ${exportPairs}.`,
        ),
      exitCode: report.kept ? EXIT.ok : EXIT.failed,
    };
  },
};

function describe({ feedback, heldBack, proposals }: Omit<LearnReport, "pairs">, limit: number): string {
  const advice = proposals
    .slice(0, limit)
    .map(
      ({ expected, got, count, share, advice }) =>
        `  ${got} took ${count} of ${expected}'s requests (${percent(share)}).\n    ${advice}`,
    );
  if (proposals.length > limit) advice.push(`  … and ${proposals.length - limit} more (see --limit or --json)`);
  return paragraphs(
    `${feedback.used} confirmed requests.` +
      (feedback.alsoCases > 0 ? ` Left out ${feedback.alsoCases} that are also cases.` : "") +
      (feedback.outdated > 0 ? ` Left out ${feedback.outdated} that name a skill which is gone.` : ""),
    advice.length > 0 && ["Pairs confused more than 10% of the time, before learning", ...advice].join("\n"),
    advice.length > 0 && "Where two of them do the same job, archive one instead: no wording can part them.",
    heldBack && drawTable(measuresTable(`On ${heldBack.shared} held-back cases`, heldBack)),
  );
}
