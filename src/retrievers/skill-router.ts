import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { RunnableConfig } from "@langchain/core/runnables";
import type { SkillSpec } from "../tools/skill-spec.js";
import {
  clearCanary,
  defaultSkills,
  isCanary,
  isClear,
  SMALL_LIBRARY,
  supported,
  withinBudget,
  withPrerequisites,
} from "./choose-offer.js";
import { arbitrate, verify } from "./consult-model.js";
import { LiveIndex } from "./live-index.js";
import type { Ranked } from "./rank-skills.js";
import type { Request } from "./read-request.js";
import { boostDomains, type Domains, routeDomain } from "./route-domain.js";
import type { RouterSettings } from "./router-options.js";
import type { Audience, Routing, Scored, Selection } from "./selection.js";

const RANKING_SIZE = 10;

export interface RouteOptions {
  /** The result of `classify`, to save working it out again. */
  routing?: Routing;
  /** Offers only what the evidence supports, even in a small library or with `retrieval: false`. */
  search?: boolean;
  /** The arbiter to ask if the library names none. */
  model?: BaseChatModel;
  /** For the arbiter's and the verifier's calls: callbacks, tags and a signal. */
  config?: RunnableConfig;
}

/** A selection, and the steps that led to it. */
export interface Decision {
  selection: Selection;
  scored: Scored[];
  nothingFits: boolean;
  /** The skills that were chosen, before the verifier and after it. The token budget comes last. */
  wanted: SkillSpec[];
  verified: SkillSpec[];
}

/** Ranks skills for a request, names its domains, and decides how many skills to offer. */
export class SkillRouter {
  readonly live: LiveIndex;
  domains: Domains = new Map();

  constructor(readonly settings: RouterSettings) {
    this.live = new LiveIndex(settings);
  }

  async classify(request: Request, audience: Audience, options: RouteOptions): Promise<Routing> {
    if (this.settings.retrieval === false) return { domains: [], decidedBy: "none" };
    return this.#route(request, await this.live.rank(request, audience), audience, options);
  }

  async decide(request: Request, audience: Audience, options: RouteOptions, alsoScore?: string[]): Promise<Decision> {
    const { settings } = this;
    const ranked = await this.live.rank(request, audience, alsoScore);
    const routing = options.routing ?? (await this.#route(request, ranked, audience, options));
    const scored = boostDomains(ranked.scored, routing, settings.weights);
    const nothingFits = this.live.abstention.nothingFits(ranked, settings.thresholds);
    const canary = nothingFits ? undefined : clearCanary(scored, settings);
    const sure =
      !nothingFits &&
      isClear(
        scored.filter(({ skill }) => skill === canary || !isCanary(skill)),
        settings,
      );

    const fixed = options.search ? undefined : this.#fixedOffer(scored, audience);
    const fallback =
      sure || (nothingFits && routing.decidedBy !== "rules") ? [] : defaultSkills(routing, this.domains, audience);
    const wanted = fixed ?? [...new Set([...(nothingFits ? [] : supported(scored, settings)), ...fallback])];
    const verified = sure || this.#isCore(options) ? wanted : await this.#verify(request, wanted, options);
    const active = fixed ? verified : withinBudget(verified, audience, settings.tokenBudget);
    // A canary comes on top of the limits, so that it takes no active skill's place.
    const offered =
      canary && !this.#isCore(options)
        ? [...new Set([canary, ...active, ...withPrerequisites(canary, audience)])]
        : active;

    const scoreOf = (name: string) => scored.find(({ skill }) => skill.name === name)?.score ?? 0;
    const selection: Selection = {
      ...routing,
      skills: offered.map(({ name }) => ({ name, score: scoreOf(name) })),
      ranking: scored
        .slice(0, Math.max(RANKING_SIZE, settings.maxSkills))
        .map(({ skill, score }) => ({ name: skill.name, score })),
      sure: sure && !this.#isCore(options),
      degraded: ranked.degraded,
    };
    return { selection, scored, nothingFits, wanted, verified };
  }

  #isCore({ search }: RouteOptions): boolean {
    return this.settings.retrieval === false && !search;
  }

  /** What is offered whatever the request says: the core set, or all of a small library. */
  #fixedOffer(scored: readonly Scored[], audience: Audience): SkillSpec[] | undefined {
    const { retrieval, core, tokenBudget } = this.settings;
    if (retrieval === false) {
      const skills = core?.flatMap((name) => audience.get(name) ?? []) ?? audience.list();
      return withinBudget(
        skills.filter((skill) => !isCanary(skill)),
        audience,
        Number.POSITIVE_INFINITY,
      );
    }
    if (!isSmall(audience)) return undefined;
    return withinBudget(
      scored.map(({ skill }) => skill).filter((skill) => !isCanary(skill)),
      audience,
      tokenBudget,
    );
  }

  async #route(
    request: Request,
    ranked: Ranked,
    audience: Audience,
    { model, config }: RouteOptions,
  ): Promise<Routing> {
    const { settings } = this;
    const scored = this.live.abstention.nothingFits(ranked, settings.thresholds) ? [] : ranked.scored;
    // Where every skill is offered anyway, a domain is not worth a model call.
    const settled = isClear(scored, settings) || isSmall(audience) || settings.retrieval === false;
    const { routing, contenders } = routeDomain(request.text, scored, this.domains, {
      isClear: settled,
      thresholds: settings.thresholds,
    });
    const arbiter = settings.arbiter ?? model;
    if (!routing.contested || !arbiter) return routing;
    const domains = await arbitrate(
      request,
      contenders,
      { scored, settings: this.domains },
      { model: arbiter, timeoutMs: settings.modelTimeoutMs, config },
    );
    return domains ? { domains, decidedBy: "model", contested: true } : routing;
  }

  async #verify(request: Request, wanted: SkillSpec[], { config }: RouteOptions): Promise<SkillSpec[]> {
    const { verifier: model, modelTimeoutMs: timeoutMs } = this.settings;
    const kept = model && wanted.length > 0 ? await verify(request, wanted, { model, timeoutMs, config }) : undefined;
    return kept ? wanted.filter(({ name }) => kept.includes(name)) : wanted;
  }
}

/** Canaries are not counted, or adding one could end the offer of all the active skills. */
function isSmall(audience: Audience): boolean {
  for (let limit = SMALL_LIBRARY + 1; ; limit *= 2) {
    const skills = audience.list(limit);
    if (skills.filter((skill) => !isCanary(skill)).length > SMALL_LIBRARY) return false;
    if (skills.length < limit) return true;
  }
}
