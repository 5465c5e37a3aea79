import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseMessage } from "@langchain/core/messages";
import { mentions } from "../tools/check/read-value.js";
import { lastRequest, textOf } from "../tools/conversation.js";
import type { SkillSpec } from "../tools/skill-spec.js";
import { KeywordIndex } from "./keyword-index.js";
import type { Candidate, DomainSettings, Routing, Selection } from "./selection.js";
import { embeddingText, keywordFields } from "./skill-text.js";
import { VectorIndex } from "./vector-index.js";

const RANKING_SIZE = 10;
const MOST_OFFERED = 8;
const MESSAGES_READ = 5;
const HISTORY_DECAY = 0.45;
const DOMAIN_BOOST = 1.05;
const SURE_LEAD = 1.25;
const OFFER_FLOOR = 0.3;

export interface RouterOptions {
  /** Any LangChain `Embeddings`. Without it, search is by keyword alone. */
  embeddings?: EmbeddingsInterface;
  domains?: Record<string, DomainSettings>;
}

export type SkillFilter = (skill: SkillSpec) => boolean;

/** Ranks skills for a conversation and decides how many to offer. */
export class SkillRouter {
  readonly #skills: SkillSpec[] = [];
  readonly #keywords = new KeywordIndex();
  readonly #vectors?: VectorIndex;

  constructor(private readonly options: RouterOptions) {
    this.#vectors = options.embeddings && new VectorIndex(options.embeddings);
  }

  async add(skills: readonly SkillSpec[]): Promise<void> {
    await this.#vectors?.add(skills.map(embeddingText));
    for (const skill of skills) {
      this.#skills.push(skill);
      this.#keywords.add(keywordFields(skill));
    }
  }

  async classify(messages: readonly BaseMessage[], allows: SkillFilter): Promise<Routing> {
    return this.#route(messages, await this.#score(messages, allows));
  }

  async select(messages: readonly BaseMessage[], allows: SkillFilter, known?: Routing): Promise<Selection> {
    const scored = await this.#score(messages, allows);
    const routing = known ?? this.#route(messages, scored);
    const ranking: Candidate[] = scored
      .map(({ skill, score }) => ({
        name: skill.name,
        score: routing.domains.includes(skill.domain ?? "") ? score * DOMAIN_BOOST : score,
      }))
      .sort((a, b) => b.score - a.score)
      .slice(0, RANKING_SIZE);
    const [best = 0, second = 0] = ranking.map(({ score }) => score);
    const fitting = ranking.filter(({ score }) => score > best * OFFER_FLOOR).slice(0, MOST_OFFERED);
    return {
      ...routing,
      skills: scored.length <= RANKING_SIZE ? ranking : fitting,
      ranking,
      sure: best > second * SURE_LEAD,
    };
  }

  #route(messages: readonly BaseMessage[], scored: { skill: SkillSpec; score: number }[]): Routing {
    const request = lastRequest(messages).normalize("NFKC");
    const ruled = Object.entries(this.options.domains ?? {})
      .filter(([, { keywords = [] }]) => keywords.some((keyword) => mentions(request, keyword)))
      .map(([domain]) => domain);
    if (ruled.length > 0) return { domains: ruled, decidedBy: "rules" };
    const closest = scored.slice(0, RANKING_SIZE).flatMap(({ skill, score }) => (score > 0 && skill.domain) || []);
    const domains = [...new Set(closest)].slice(0, 2);
    return { domains, decidedBy: domains.length > 0 ? "similarity" : "none" };
  }

  async #score(messages: readonly BaseMessage[], allows: SkillFilter) {
    const spoken = messages
      .filter(({ type }) => type === "human" || type === "ai")
      .map(textOf)
      .filter((text) => text.trim() !== "");
    const totals = new Float32Array(this.#skills.length);
    for (const [age, text] of spoken.slice(-MESSAGES_READ).reverse().entries()) {
      const keywords = this.#keywords.score(text);
      const bestKeywords = keywords.reduce((best, score) => Math.max(best, score), 4);
      const vectors = await this.#vectors?.score(text);
      totals.forEach((total, at) => {
        const evidence = (keywords[at] ?? 0) / bestKeywords + 2 * Math.max(0, vectors?.[at] ?? 0);
        totals[at] = total + evidence * HISTORY_DECAY ** age;
      });
    }
    return this.#skills
      .flatMap((skill, at) => (allows(skill) ? [{ skill, score: totals[at] ?? 0 }] : []))
      .sort((a, b) => b.score - a.score);
  }
}
