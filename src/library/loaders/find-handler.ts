import { existsSync, readdirSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { CODE, HANDLER, IGNORED } from "./files/file-names.js";
import type { SourceDocument } from "./files/source-document.js";

/** The module beside a manifest. Reports a problem if there is none, or no clear one. */
export function findHandler(named: string | undefined, document: SourceDocument): string {
  const folder = dirname(document.placeOf([]).file);
  if (named) {
    const file = resolve(folder, named.replaceAll("\\", "/"));
    if (!existsSync(file)) document.report(["handler"], `There is no file ${named}.`);
    return file;
  }
  const modules = readdirSync(folder).filter((name) => CODE.test(name) && !IGNORED.test(name));
  const preferred = [HANDLER, /^index\./i].map((pattern) => modules.filter((name) => pattern.test(name)));
  const candidates = preferred.find((names) => names.length > 0) ?? modules;
  // A TypeScript file and its compiled form are one module. The source cannot be out of date.
  const sources = candidates.filter((name) => !/js$/.test(name) || !candidates.includes(name.replace(/js$/, "ts")));
  if (sources.length === 0) document.report([], "There is no handler. Add handler.ts or handler.js to this folder.");
  if (sources.length > 1) document.report([], `Set "handler" to one of: ${sources.join(", ")}.`);
  return join(folder, sources[0] ?? "");
}
