import { draw } from "../draw.js";
import type { Comparison } from "../evaluate/compare-runs.js";
import type { EvalReport } from "../evaluate/eval-report.js";
import { describeInterval, percent } from "../rate.js";
import { barChart, confusionMatrix, sweepChart } from "./charts.js";
import * as tables from "./eval-tables.js";
import { html, type Markup } from "./html.js";
import { STYLE } from "./style.js";
import { isNumeric, type Table } from "./table.js";

const SAMPLE_SIZE = 30;
const MOST_ROWS = 2000;

/** One page that needs no other file, runs no script and makes no request. */
export function htmlReport(report: EvalReport, comparison?: Comparison): string {
  const { byDomain, bySkill, byTag, confusions, sweep, models } = report;
  const tiles = tables.headlineRates(report).map(
    ([name, rate]) => html`<div class="tile">${name}<strong>${percent(rate.value)}</strong>
      <small>${describeInterval(rate)}, ${rate.of} cases</small></div>`,
  );
  const panels = [
    byDomain.length > 0
      ? panel("Top-1 by domain", barChart(byDomain))
      : panel("Lowest top-1 by skill", barChart(bySkill)),
    sweep && panel("By size of catalog", sweepChart(sweep)),
    confusions.length > 0 && panel("Confusion", confusionMatrix(confusions)),
    byTag.length > 0 && panel("Top-1 by tag", barChart(byTag)),
  ];
  const folded = [
    tables.confusionsTable(report),
    tables.sweepTable(report),
    tables.groupTable("Domain", byDomain),
    tables.groupTable("Tag", byTag),
    tables.groupTable("Skill", bySkill),
  ];
  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Skill evaluation</title>${STYLE}</head><body>
<h1>Skill evaluation</h1><p>${tables.describeRun(report)} Ranges and whiskers are 95% intervals.</p>
${comparison && html`<p class="${comparison.regressed && "regressed"}">${tables.describeComparison(comparison)}</p>`}
<div class="tiles">${tiles}</div>
${models.length > 0 && panel("Models", grid(tables.modelsTable(report)))}
<div class="panels">${panels}</div>
${comparison && tables.comparisonTables(comparison).map((table) => fold(table, true))}
${folded.map((table) => fold(table, false))}
${fold(sampleTable(report), true)}
${fold(tables.failuresTable(report), true)}
</body></html>
`.text;
}

/** Drawn from all cases, passing ones too, because a wrong label passes as easily as it fails. */
function sampleTable({ results, models }: EvalReport): Table {
  const drawn = results.map((result, at) => ({ result, at, lot: draw(result.key) })).sort((a, b) => a.lot - b.lot);
  const callsOf = (at: number) =>
    models.map(({ choices }) =>
      tables.describeNames(choices[at]?.calls.map(({ skill, args }) => `${skill} ${JSON.stringify(args)}`) ?? []),
    );
  return {
    title: "A sample to review: is each label right?",
    head: ["Conversation", "Expected", "Offered", ...models.map(({ name }) => name)],
    rows: drawn
      .slice(0, SAMPLE_SIZE)
      .map(({ result: { history = [], input, expected, offered }, at }) => [
        [...history.slice(-2).map(({ role, content }) => `(${role}: ${content})`), input].join("\n"),
        tables.describeNames(expected),
        tables.describeNames(offered),
        ...callsOf(at),
      ]),
  };
}

function panel(title: string, body: Markup): Markup {
  return html`<section><h2>${title}</h2>${body}</section>`;
}

function fold(table: Table, isOpen: boolean): Markup | false {
  const { length } = table.rows;
  const rest = length > MOST_ROWS && html`<p>The first ${MOST_ROWS} are shown. The JSON output holds them all.</p>`;
  return (
    length > 0 &&
    html`<details ${isOpen && "open"}><summary>${table.title} (${length})</summary>${grid(table)}${rest}</details>`
  );
}

function grid(table: Table): Markup {
  const kinds = table.head.map((_, column) => (isNumeric(table, column) ? "number" : ""));
  const rows = table.rows
    .slice(0, MOST_ROWS)
    .map((row) => html`<tr>${row.map((cell, at) => html`<td class="${kinds[at]}">${cell}</td>`)}</tr>\n`);
  const head = table.head.map((heading, at) => html`<th class="${kinds[at]}">${heading}</th>`);
  return html`<div class="scroll"><table><tr>${head}</tr>${rows}</table></div>`;
}
