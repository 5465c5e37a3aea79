import { aliasOf } from "../../tools/alias.js";
import type { SkillSpec } from "../../tools/skill-spec.js";

export interface ListedSkill extends Pick<SkillSpec, "description" | "whenToUse" | "whenNotToUse"> {
  /** The name that the model must call. */
  name: string;
}

/** Writes the prompt's list from the offered skills, which come grouped by domain. */
export type SkillLister = (domains: { domain: string; skills: ListedSkill[] }[]) => string;

const escapeXml = (text: string) =>
  text.replace(/[&<>"]/g, (mark) => ({ "&": "&amp;", "<": "&lt;", ">": "&gt;" })[mark] ?? "&quot;");

// Both leave the description out: the tool's definition has it already.
const LISTERS: Record<"xml" | "json", SkillLister> = {
  xml: (domains) => {
    const element = (tag: string, text?: string) => (text ? `<${tag}>${escapeXml(text)}</${tag}>` : "");
    const line = ({ name, whenToUse, whenNotToUse }: ListedSkill) => {
      const guidance = element("use", whenToUse) + element("avoid", whenNotToUse);
      return guidance ? `<skill name="${name}">${guidance}</skill>` : `<skill name="${name}"/>`;
    };
    return domains
      .flatMap(({ domain, skills }) => [`<domain name="${escapeXml(domain)}">`, ...skills.map(line), "</domain>"])
      .join("\n");
  },
  json: (domains) => JSON.stringify(domains, (key, value) => (key === "description" ? undefined : value)),
};

export function listSkills(skills: readonly SkillSpec[], style: "xml" | "json" | SkillLister = "xml"): string {
  const domains = new Map<string, ListedSkill[]>();
  for (const { name, description, whenToUse, whenNotToUse, domain = "general" } of skills) {
    domains.set(domain, [
      ...(domains.get(domain) ?? []),
      { name: aliasOf(name), description, whenToUse, whenNotToUse },
    ]);
  }
  const lister = typeof style === "function" ? style : LISTERS[style];
  return lister([...domains].map(([domain, listed]) => ({ domain, skills: listed })));
}
