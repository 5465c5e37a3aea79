import type { DomainSettings } from "../../retrievers/selection.js";
import { type AnyTool, adoptTool } from "../../tools/adopt-tool.js";
import { defineGateway } from "../../tools/define-gateway.js";
import { suggestion } from "../../tools/spelling.js";
import type { Path, SourceDocument } from "./files/source-document.js";
import { type NamedEntry, namedEntries } from "./formats/named-entries.js";
import { readFormat } from "./formats/read-format.js";
import { type Domain, type Gateway, registryFormat } from "./formats/registry-format.js";
import { joinProse } from "./formats/settings-format.js";
import { LazyCode } from "./lazy-code.js";
import type { LoadProblem } from "./load-error.js";
import { defineAt, openYaml } from "./load-file.js";
import { withSource } from "./skill-source.js";

type Located<Entry> = NamedEntry<Entry> & { document: SourceDocument };

export interface Registry {
  domains: Located<Domain>[];
  gateways: Located<Gateway>[];
}

export function readRegistry(file: string, problems: LoadProblem[]): Registry | undefined {
  const document = openYaml(file, problems);
  if (!document) return undefined;
  const { domains, gateways } = readFormat(registryFormat, document);
  return {
    domains: namedEntries<Domain>(domains, "domains", document).map((named) => ({ ...named, document })),
    gateways: namedEntries<Gateway>(gateways, "gateways", document).map((named) => ({ ...named, document })),
  };
}

/**
 * Puts children behind their gateways, and attaches the domains to what is left.
 * Unless `isComplete`, some skill failed to load, and a name that is not found may be that skill's.
 */
export function applyRegistries(registries: Registry[], skills: AnyTool[], { isComplete }: { isComplete: boolean }) {
  const byName = new Map(skills.map((skill) => [skill.name, skill]));
  const gatewayOf = new Map<string, string>();

  function find(name: string, path: Path, document: SourceDocument): AnyTool | undefined {
    const skill = byName.get(name);
    if (!skill && isComplete)
      document.report(path, `No skill is named "${name}". ${suggestion(name, [...byName.keys()])}`);
    return skill;
  }

  for (const { name, entry, path, document } of registries.flatMap(({ gateways }) => gateways)) {
    const { skills: names, route, ...settings } = entry;
    const children = names.flatMap((child, at) => {
      const rival = gatewayOf.get(child);
      if (rival) document.report([...path, "skills", at], `"${child}" is already behind the gateway "${rival}".`);
      gatewayOf.set(child, name);
      return find(child, [...path, "skills", at], document) ?? [];
    });
    if (byName.has(name)) document.report(path, `The name "${name}" is taken. Rename the gateway.`);
    const definition = {
      ...joinProse(settings),
      name,
      skills: children,
      route: route ? new LazyCode(document).function<() => string>(route, [...path, "route"]) : undefined,
    };
    if (children.length === 0 && names.length > 0) continue;
    const gateway = defineAt(document, path, () => defineGateway(definition));
    if (gateway) byName.set(name, gateway);
  }

  const domains = new Map<string, DomainSettings>();
  for (const { name, entry, path, document } of registries.flatMap((registry) => registry.domains)) {
    const { skills: members = [], ...settings } = entry;
    for (const [at, member] of members.entries()) find(member, [...path, "skills", at], document);
    const fallback = settings.defaultSkill && find(settings.defaultSkill, [...path, "defaultSkill"], document);
    if (fallback && adoptTool(fallback).effect !== "read") {
      document.report([...path, "defaultSkill"], `A default skill must be a read, and "${fallback.name}" is a write.`);
    }
    const earlier = domains.get(name);
    const keywords = [...(earlier?.keywords ?? []), ...(settings.keywords ?? [])];
    domains.set(name, { ...settings, ...earlier, keywords });
  }

  const source = { domains: Object.fromEntries(domains) };
  return [...byName.values()].filter(({ name }) => !gatewayOf.has(name)).map((skill) => withSource(skill, source));
}
