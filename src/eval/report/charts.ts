import type { Confusion, GroupScore, SweepPoint } from "../evaluate/eval-report.js";
import { describeInterval, percent, type Rate } from "../rate.js";
import { html, type Markup } from "./html.js";

const MOST_BARS = 12;
const MATRIX_SIDE = 10;

/** The top-1 rate of each group, with its interval as a whisker. */
export function barChart(groups: readonly GroupScore[]): Markup {
  const bars = groups.flatMap(({ name, top1 }) => {
    if (!top1.interval) return [];
    const [low, high] = top1.interval;
    return html`<span class="label" title="${name}">${name}</span>
      <span class="track" title="95% interval ${describeInterval(top1)}, ${top1.of} cases">
        <i style="width:${percent(top1.value)}"></i><b style="left:${percent(low)};width:${percent(high - low)}"></b>
      </span><span class="number">${percent(top1.value)}</span>`;
  });
  return html`<div class="bars">${bars.slice(0, MOST_BARS)}</div>`;
}

/** Accuracy against the size of the catalog, one line for each measure. */
export function sweepChart(points: readonly SweepPoint[]): Markup {
  const lines: [string, (Rate | undefined)[]][] = [
    ["Recall@5", points.map(({ recallAt5 }) => recallAt5)],
    ["Top-1", points.map(({ top1 }) => top1)],
  ];
  for (const model of Object.keys(points[0]?.choiceAccuracy ?? {})) {
    lines.push([`${model} choice`, points.map(({ choiceAccuracy }) => choiceAccuracy[model])]);
  }
  const lowest = Math.min(0.9, ...lines.flatMap(([, rates]) => rates.map((rate) => rate?.value ?? 1)));
  const floor = Math.floor(lowest * 10) / 10;
  const x = (at: number) => (60 + (380 * at) / Math.max(1, points.length - 1)).toFixed(1);
  const y = (value: number) => (10 + (150 * (1 - value)) / (1 - floor)).toFixed(1);
  const grid = [floor, (1 + floor) / 2, 1].map(
    (value) => html`<path class="grid" d="M45 ${y(value)}H460"/>
      <text x="38" y="${y(value)}" dy="4" text-anchor="end">${Math.round(100 * value)}%</text>`,
  );
  const drawn = lines.map(([name, rates], line) => {
    const known = rates.flatMap((rate, at) => (typeof rate?.value === "number" ? [{ at, value: rate.value }] : []));
    const dots = known.map(
      ({ at, value }) =>
        html`<circle cx="${x(at)}" cy="${y(value)}" r="3.5"><title>${name} ${percent(value)}</title></circle>`,
    );
    const path = known.map(({ at, value }) => `${x(at)},${y(value)}`).join(" ");
    return html`<g class="line${line % 5}"><polyline points="${path}"/>${dots}</g>`;
  });
  return html`<svg viewBox="0 0 470 190" role="img" aria-label="Accuracy by size of catalog">${grid}${drawn}
    ${points.map(({ skills }, at) => html`<text x="${x(at)}" y="182" text-anchor="middle">${skills} skills</text>`)}</svg>
    <p class="legend">${lines.map(([name], line) => html`<span class="line${line % 5}">● ${name}</span>`)}</p>`;
}

/** The most confused skills: a row for what was expected, a column for what came first. */
export function confusionMatrix(confusions: readonly Confusion[]): Markup {
  const rows = [...new Set(confusions.map(({ expected }) => expected))].slice(0, MATRIX_SIDE);
  const shown = confusions.filter(({ expected }) => rows.includes(expected));
  const columns = [...new Set(shown.map(({ got }) => got))].slice(0, MATRIX_SIDE);
  const cell = (row: string, column: string) => {
    const pair = shown.find(({ expected, got }) => expected === row && got === column);
    if (!pair) return html`<td></td>`;
    const heat = (0.2 + (0.6 * pair.count) / (confusions[0]?.count ?? 1)).toFixed(2);
    return html`<td style="background:rgb(234 88 12/${heat})" title="${pair.example}">${pair.count}</td>`;
  };
  return html`<div class="scroll"><table class="matrix">
    <tr><th>Expected ↓ · came first →</th>${columns.map((name) => html`<th scope="col"><span>${name}</span></th>`)}</tr>
    ${rows.map((row) => html`<tr><th scope="row">${row}</th>${columns.map((column) => cell(row, column))}</tr>`)}
  </table></div>`;
}
