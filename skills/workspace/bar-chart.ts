import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Row, workspaceFolder } from "./database.js";

export interface Chart {
  file: string;
  bars: { label: string; value: number }[];
}

const escapeXml = (text: string) => text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/** Saves a bar for each row, as `<name>.svg` in the workspace. */
export function drawBarChart(name: string, rows: Row[], labelColumn: string, valueColumn: string): Chart {
  const bars = rows.map((row) => ({ label: String(row[labelColumn]), value: Number(row[valueColumn]) }));
  const largest = Math.max(1, ...bars.map(({ value }) => value));
  const shapes = bars.map(({ label, value }, at) => {
    const width = (value / largest) * 300;
    return `<g transform="translate(0 ${at * 30 + 5})"><text y="15">${escapeXml(label)}</text><rect x="140" width="${width}" height="20" fill="#47a"/><text x="${width + 146}" y="15">${value}</text></g>`;
  });
  const file = join(workspaceFolder(), `${name}.svg`);
  writeFileSync(
    file,
    `<svg xmlns="http://www.w3.org/2000/svg" width="500" height="${bars.length * 30 + 5}" font-family="sans-serif">${shapes.join("")}</svg>`,
  );
  return { file, bars };
}

export function describeChart({ file, bars }: Chart): string {
  return [...bars.map(({ label, value }) => `${label}: ${value}`), `Saved as ${file}`].join("\n");
}
