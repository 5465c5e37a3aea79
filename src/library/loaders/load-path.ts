import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { AGENT_SKILL, CATALOG, CODE, MANIFEST, REGISTRY } from "./files/file-names.js";
import { loadAgentSkill } from "./load-agent-skill.js";
import { loadCatalog } from "./load-catalog.js";
import { type LoadProblem, messageOf } from "./load-error.js";
import { loadFolder } from "./load-folder.js";
import { loadManifest } from "./load-manifest.js";
import { loadModule } from "./load-module.js";
import { reportDuplicates } from "./report-duplicates.js";

/** Picks the reader for a path. */
export async function loadPath(file: string, problems: LoadProblem[]): Promise<AnyTool[]> {
  const refuse = (message: string) => {
    problems.push({ file, message });
    return [];
  };
  const name = basename(file);
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return refuse("There is no such file or folder.");
    if (stats.isDirectory()) return loadFolder(file, problems);
    if (REGISTRY.test(name)) return loadFolder(dirname(file), problems);
    if (MANIFEST.test(name)) return [loadManifest(file, problems) ?? []].flat();
    if (AGENT_SKILL.test(name)) return [loadAgentSkill(file, problems) ?? []].flat();
    if (CATALOG.test(name)) return reportDuplicates(loadCatalog(file, problems), problems);
    if (CODE.test(name)) return reportDuplicates(await loadModule(file, problems), problems);
  } catch (error) {
    return refuse(messageOf(error));
  }
  return refuse("Give a folder, a manifest.yaml, a SKILL.md, a module (.ts, .js) or a catalog (.json, .jsonl).");
}
