import { withPrerequisites } from "../retrievers/choose-offer.js";
import { keepStable } from "../retrievers/keep-stable.js";
import { type Learned, type LearnInput, readLearned, toLesson } from "../retrievers/lessons.js";
import { readRequest } from "../retrievers/read-request.js";
import { mergeDomains } from "../retrievers/route-domain.js";
import { type RouterOptions, readRouterOptions } from "../retrievers/router-options.js";
import type { Routing, Selection } from "../retrievers/selection.js";
import { type RouteOptions, SkillRouter } from "../retrievers/skill-router.js";
import { type AnyTool, adoptTool } from "../tools/adopt-tool.js";
import type { CheckOptions } from "../tools/check/check-options.js";
import type { Verdict } from "../tools/check/question.js";
import { type Conversation, toMessages } from "../tools/conversation.js";
import { SkillDefinitionError } from "../tools/definition-error.js";
import type { SkillSettings, SkillSpec } from "../tools/skill-spec.js";
import { Access, type AccessOptions } from "./access.js";
import { type AudienceOptions, audienceOf } from "./audience.js";
import { type CheckCallOptions, checkCall, type ProposedCall } from "./check-call.js";
import { checkOptionNames, LIBRARY_OPTIONS } from "./check-option-names.js";
import { checkNamedSkills, checkReferences } from "./check-references.js";
import { type Enrichment, type EnrichOptions, enrich } from "./enrich.js";
import { type ExplainOptions, type Explanation, explain } from "./explain.js";
import { sourcesOf } from "./loaders/skill-source.js";
import { SkillRegistry } from "./skill-registry.js";
import type { Feedback } from "./trace.js";
import { sendFeedback, type TraceOptions } from "./trace-sink.js";

export interface SkillLibraryOptions extends RouterOptions, AccessOptions, CheckOptions, TraceOptions {
  /** Skills, gateways and any LangChain tools. */
  skills: readonly AnyTool[];
  /** Settings by skill name, for tools that others wrote. */
  overrides?: Record<string, SkillSettings>;
}

export interface SelectOptions extends AudienceOptions, RouteOptions {}

export interface LibraryUpdate {
  add?: readonly AnyTool[];
  /** Each takes the place of the skill that has its name. */
  replace?: readonly AnyTool[];
  remove?: readonly string[];
}

/** The live set of skills, and the rules that need all of them. */
export class SkillLibrary {
  readonly registry: SkillRegistry;
  readonly access: Access;
  readonly #router: SkillRouter;

  private constructor(readonly options: SkillLibraryOptions) {
    this.registry = new SkillRegistry(options.overrides);
    this.access = new Access(this.registry, options);
    this.#router = new SkillRouter(readRouterOptions(options));
  }

  static async create(options: SkillLibraryOptions): Promise<SkillLibrary> {
    checkOptionNames("createSkillLibrary", options, LIBRARY_OPTIONS);
    const library = new SkillLibrary(options);
    await library.#change(options.skills, () => {
      const change = library.registry.plan(options.skills);
      checkNamedSkills(change, options);
      return { ...change, ...(options.learned && readLearned(options.learned)) };
    });
    return library;
  }

  get(name: string): SkillSpec | undefined {
    return this.registry.get(name);
  }

  /** The skills that this user could be offered. A gateway stands for its children. `among` or `limit` makes it cheap. */
  async list(options: AudienceOptions & { limit?: number } = {}): Promise<SkillSpec[]> {
    return (await audienceOf(this, options)).list(options.limit);
  }

  async classify(conversation: Conversation, options: SelectOptions = {}): Promise<Routing> {
    return this.#router.classify(readRequest(toMessages(conversation)), await audienceOf(this, options), options);
  }

  async select(conversation: Conversation, options: SelectOptions = {}): Promise<Selection> {
    const request = readRequest(toMessages(conversation));
    return (await this.#router.decide(request, await audienceOf(this, options), options)).selection;
  }

  /** A selection with the parts of each score, and the reason that a named skill was not offered. */
  explain(conversation: Conversation, options: ExplainOptions = {}): Promise<Explanation> {
    return explain(this, this.#router, conversation, options);
  }

  /** A thread's bound list with the wanted skills and their prerequisites in it, changed as little as can be. */
  async extendOffer(
    bound: readonly string[],
    wanted: readonly string[],
    options: AudienceOptions = {},
  ): Promise<string[]> {
    const audience = await audienceOf(this, options);
    const available = (names: readonly string[]) => [...new Set(names.flatMap((name) => audience.get(name) ?? []))];
    const needed = available(wanted).flatMap((skill) => withPrerequisites(skill, audience));
    return keepStable(available(bound), needed, this.#router.settings.tokenBudget).map(({ name }) => name);
  }

  checkCall(call: ProposedCall, options: CheckCallOptions): Promise<Verdict> {
    return checkCall(this, call, options);
  }

  add(skills: AnyTool | readonly AnyTool[]): Promise<void> {
    return this.update({ add: [skills].flat() });
  }

  replace(skills: AnyTool | readonly AnyTool[]): Promise<void> {
    return this.update({ replace: [skills].flat() });
  }

  remove(names: string | readonly string[]): Promise<void> {
    return this.update({ remove: [names].flat() });
  }

  /** Makes all of the changes at once, or none. Requests are served from the old set until then. */
  update({ add = [], replace = [], remove = [] }: LibraryUpdate): Promise<void> {
    const tools = [...add, ...replace];
    return this.#change(tools, () =>
      this.registry.plan(tools, [...remove, ...replace.map((tool) => adoptTool(tool).name)]),
    );
  }

  /** Learns from confirmed requests, from requests that no skill fits, and from wrong picks. */
  learn(entries: readonly LearnInput[]): Promise<void> {
    return this.#router.live.change(() => {
      const lessons = entries.map(toLesson);
      const stray = lessons
        .flatMap(({ expected = [], wrong = [] }) => [...expected, ...wrong])
        .find((name) => !this.get(name));
      if (stray !== undefined)
        throw new SkillDefinitionError(stray, "feedback names it, but the library has no such skill.");
      return { lessons };
    });
  }

  /** What `learn` and `enrich` have taught, as JSON for the `learned` option. */
  learned(): Learned {
    return this.#router.live.index.lessons.toJSON();
  }

  /** Has a model write example requests for the skills that have none. Review them in `learned().written`. */
  async enrich(options: EnrichOptions): Promise<Enrichment> {
    const { live } = this.#router;
    const bare = this.registry
      .all()
      .filter(({ name, status }) => status !== "archived" && live.index.get(name)?.serves.length === 0);
    const enrichment = await enrich(bare, options);
    await live.change(() => ({ written: enrichment.written }));
    return enrichment;
  }

  /** Ties a verdict or the right skills to a request, in the traces. */
  feedback(feedback: Feedback): Promise<void> {
    return sendFeedback(this, feedback);
  }

  async #change(tools: readonly AnyTool[], plan: () => ReturnType<SkillRegistry["plan"]>): Promise<void> {
    const router = this.#router;
    await router.live.change(() => {
      const change = plan();
      checkReferences(change, this.options);
      return change;
    });
    const sources = sourcesOf(tools);
    router.domains = mergeDomains(router.domains, [...sources.map(({ domains }) => domains), this.options.domains]);
    for (const source of sources) source.follow?.(this);
  }
}

export function createSkillLibrary(options: SkillLibraryOptions): Promise<SkillLibrary> {
  return SkillLibrary.create(options);
}
