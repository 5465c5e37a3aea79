import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { AGENT_SKILL, HANDLER, IGNORED, MANIFEST, REGISTRY } from "./files/file-names.js";
import { loadAgentSkill } from "./load-agent-skill.js";
import { type LoadProblem, messageOf } from "./load-error.js";
import { loadManifest } from "./load-manifest.js";
import { applyRegistries, readRegistry } from "./registry.js";
import { reportDuplicates } from "./report-duplicates.js";

/** Loads every skill folder at or under `root`, and every registry among them. */
export function loadFolder(root: string, problems: LoadProblem[]): AnyTool[] {
  const { manifests, agentSkills, registryFiles } = findFiles(root, problems);
  if (manifests.length + agentSkills.length + problems.length === 0) {
    const message =
      "No manifest.yaml or SKILL.md is in or under this folder. For a module or a catalog, name the file.";
    problems.push({ file: root, message });
  }
  const registries = registryFiles.flatMap((file) => readRegistry(file, problems) ?? []);
  const domains = registries.flatMap((registry) => registry.domains);
  const members = new Map(domains.flatMap(({ name, entry }) => (entry.skills ?? []).map((skill) => [skill, name])));
  const domainOf = (skill: string) => members.get(skill);
  const read = [
    ...manifests.map((file) => loadManifest(file, problems, domainOf)),
    ...agentSkills.map((file) => loadAgentSkill(file, problems, domainOf)),
  ];
  const skills = read.filter((skill) => skill !== undefined);
  reportDuplicates(skills, problems);
  return applyRegistries(registries, skills, { isComplete: skills.length === read.length });
}

function findFiles(root: string, problems: LoadProblem[]) {
  const found = { manifests: [] as string[], agentSkills: [] as string[], registryFiles: [] as string[] };
  const visited = new Set<string>();

  function visit(folder: string, isInSkill: boolean): void {
    // Package managers link folders, and a link may lead back up.
    const real = realpathSync.native(folder);
    if (visited.has(real)) return;
    visited.add(real);
    const entries = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !IGNORED.test(name))
      .sort((a, b) => (a.name < b.name ? -1 : 1));
    const only = (pattern: RegExp) => {
      const [first, second] = entries.filter(({ name }) => pattern.test(name));
      if (second) problems.push({ file: join(folder, second.name), message: `Keep this or ${first?.name}, not both.` });
      return first && join(folder, first.name);
    };
    const [manifest, agentSkill] = [only(MANIFEST), only(AGENT_SKILL)];
    // What lies under a SKILL.md is that skill's material, whatever it is called.
    if (agentSkill && !manifest) return void found.agentSkills.push(agentSkill);
    if (manifest) found.manifests.push(manifest);
    else if (!isInSkill && entries.some(({ name }) => HANDLER.test(name))) {
      problems.push({ file: folder, message: "This folder has a handler, but no manifest.yaml." });
    }
    const registry = only(REGISTRY);
    if (registry) found.registryFiles.push(registry);

    for (const entry of entries) {
      const path = join(folder, entry.name);
      try {
        const isFolder = (entry.isSymbolicLink() ? statSync(path) : entry).isDirectory();
        if (isFolder) visit(path, isInSkill || manifest !== undefined);
      } catch (error) {
        problems.push({ file: path, message: messageOf(error) });
      }
    }
  }
  visit(root, false);
  return found;
}
