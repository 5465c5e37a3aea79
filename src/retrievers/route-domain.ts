import { forEachTerm } from "./analyze.js";
import { WEAK } from "./choose-offer.js";
import type { Thresholds, Weights } from "./router-options.js";
import type { DomainSettings, Routing, Scored } from "./selection.js";

const MOST_DOMAINS = 2;
const MOST_CONTENDERS = 4;
const SKILLS_READ = 10;
const NEAR_TIE = 0.94;
/** Similarity comes from the scores themselves, so it tells less that is new than a rule or the arbiter does. */
const SIMILARITY_BOOST = 0.03;
const DECIDED_BOOST = 0.15;

export type Domains = ReadonlyMap<string, DomainSettings>;

/** The first two tiers: the authors' keyword rules, and the similarity of each domain's skills and requests. */
export function routeDomain(
  request: string,
  scored: readonly Scored[],
  domains: Domains,
  { isClear, thresholds }: { isClear: boolean; thresholds: Thresholds },
): { routing: Routing; contenders: string[] } {
  const ruled = ruledDomains(request, domains);
  const similar = (scored[0]?.score ?? 0) > WEAK ? similarDomains(scored) : [];
  const closest = similar.slice(0, MOST_DOMAINS).map(([domain]) => domain);
  const [best = 0, second = 0, third = 0] = similar.map(([, score]) => score);

  const disagree = ruled.length > 0 && closest.length > 0 && !ruled.some((domain) => closest.includes(domain));
  // Two domains are boosted, so similarity is unsure only when it cannot tell which two.
  const bothUnsure = ruled.length === 0 && third > NEAR_TIE * best;
  const contested = !isClear && (disagree || bothUnsure);
  const contenders = [...new Set([...ruled, ...similar.map(([domain]) => domain)])].slice(0, MOST_CONTENDERS);
  const likely = second > thresholds.offer * best ? closest : closest.slice(0, 1);
  const routing: Routing =
    ruled.length > 0
      ? { domains: ruled, decidedBy: "rules" }
      : { domains: likely, decidedBy: likely.length > 0 ? "similarity" : "none" };
  return { routing: contested ? { ...routing, contested } : routing, contenders };
}

/** A domain adds a share of what a skill already has, so it reorders near rivals and cannot make a skill fit. */
export function boostDomains(scored: readonly Scored[], { domains, decidedBy }: Routing, weights: Weights): Scored[] {
  const share = weights.domain * (decidedBy === "similarity" ? SIMILARITY_BOOST : DECIDED_BOOST);
  return scored
    .map((entry) => {
      if (!domains.includes(domainOf(entry) ?? "")) return entry;
      const domain = share * (entry.score - entry.parts.named);
      return { ...entry, score: entry.score + domain, parts: { ...entry.parts, domain } };
    })
    .sort((a, b) => Math.sign(b.parts.named) - Math.sign(a.parts.named) || b.score - a.score);
}

export const domainOf = ({ skill, source }: Scored) => skill.domain ?? source.domain;

function ruledDomains(request: string, domains: Domains): string[] {
  if (domains.size === 0) return [];
  const said = phraseOf(request);
  const holds = (keyword: string) => phraseOf(keyword).trim() !== "" && said.includes(phraseOf(keyword));
  return [...domains].filter(([, { keywords = [] }]) => keywords.some(holds)).map(([domain]) => domain);
}

/** Stems and single characters in their order, so that "rooms" meets the rule "room" and "bathroom" does not. */
function phraseOf(text: string): string {
  let phrase = " ";
  forEachTerm(
    text,
    (term) => {
      if (!/^\+|^\.?\p{Script=Han}{2}/u.test(term)) phrase += `${term} `;
    },
    { pairs: false },
  );
  return phrase;
}

/** A domain scores as its best skill does, and a little more for each other skill of its own near the top. */
function similarDomains(scored: readonly Scored[]): [string, number][] {
  const totals = new Map<string, number>();
  for (const entry of scored.slice(0, SKILLS_READ)) {
    const domain = domainOf(entry);
    if (domain === undefined || entry.score === 0) continue;
    const total = totals.get(domain);
    totals.set(domain, total === undefined ? entry.score : total + 0.1 * entry.score);
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** Keywords are united. For any other setting, the last word wins. */
export function mergeDomains(known: Domains, added: readonly (Record<string, DomainSettings> | undefined)[]): Domains {
  const merged = new Map(known);
  for (const [name, settings] of added.flatMap((domains) => Object.entries(domains ?? {}))) {
    const keywords = [...new Set([merged.get(name)?.keywords ?? [], settings.keywords ?? []].flat())];
    merged.set(name, { ...merged.get(name), ...settings, keywords });
  }
  return merged;
}
