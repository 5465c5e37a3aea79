import { html } from "./html.js";

export const STYLE = html`<style>
:root { color-scheme: light dark; --page: #f4f5f7; --card: #fff; --ink: #1c2330; --soft: #5b6577; --rule: #e2e5eb; --bar: #6d9bf5; }
@media (prefers-color-scheme: dark) {
  :root { --page: #12151b; --card: #1c212b; --ink: #e6e9ef; --soft: #9aa4b5; --rule: #303746; --bar: #3565c9; }
}
body { margin: 0 auto; padding: 20px; max-width: 1140px; background: var(--page); color: var(--ink); font: 14px/1.45 system-ui, sans-serif; }
h1 { margin: 0; font-size: 22px; }
h2, summary { margin: 0; font-size: 15px; font-weight: 600; }
h2 { margin-bottom: 10px; }
summary { cursor: pointer; }
p, small { margin: 4px 0 12px; color: var(--soft); }
section, details, .tile { min-width: 0; margin-bottom: 12px; padding: 14px 16px; border-radius: 8px; background: var(--card); }
.tiles, .panels { display: grid; column-gap: 12px; }
.tiles { grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)); }
.panels { grid-template-columns: repeat(auto-fit, minmax(min(440px, 100%), 1fr)); }
.tile { font-size: 13px; }
.tile strong { display: block; font-size: 26px; }
.regressed { padding: 8px 16px; border-left: 4px solid #dc2626; background: var(--card); color: var(--ink); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 8px; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
td { min-width: 7em; overflow-wrap: anywhere; white-space: pre-line; }
th { color: var(--soft); font-weight: 500; }
.number { min-width: 0; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
.bars { display: grid; grid-template-columns: fit-content(35%) 1fr auto; gap: 5px 10px; align-items: center; }
.label { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.track { position: relative; height: 14px; border-radius: 3px; background: var(--rule); }
.track i { position: absolute; height: 100%; border-radius: 3px; background: var(--bar); }
.track b { position: absolute; top: 6px; height: 2px; background: var(--ink); }
.matrix { width: auto; font-size: 12px; }
.matrix th { padding: 1px 6px; border: 0; text-align: right; vertical-align: bottom; white-space: nowrap; }
.matrix th span { writing-mode: vertical-rl; rotate: 180deg; text-align: left; }
.matrix td { min-width: 0; padding: 1px; border: 1px solid var(--rule); text-align: center; }
svg text { fill: var(--soft); font-size: 11px; }
svg .grid { stroke: var(--rule); }
svg polyline { fill: none; stroke: currentColor; stroke-width: 2; }
svg circle { fill: currentColor; }
.legend span { margin-right: 14px; }
.line0 { color: #0d9488; } .line1 { color: #3b76ef; } .line2 { color: #ea580c; } .line3 { color: #a855f7; } .line4 { color: #ca8a04; }
</style>`;
