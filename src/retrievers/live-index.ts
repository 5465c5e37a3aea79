import pLimit from "p-limit";
import { Abstention } from "./abstention.js";
import { toQueries } from "./evidence.js";
import { loadRelatedWords } from "./keywords/related-words.js";
import type { Lesson } from "./lessons.js";
import { allowedSlots, type Ranked, rankSkills } from "./rank-skills.js";
import type { Request } from "./read-request.js";
import type { RouterSettings } from "./router-options.js";
import type { Audience } from "./selection.js";
import { type IndexChange, SkillIndex } from "./skill-index.js";
import { Embedder } from "./vectors/embedder.js";
import type { Vector } from "./vectors/vector-math.js";
import { within } from "./within.js";

/** A change that has been checked and has not yet been made. */
export interface PlannedChange extends IndexChange {
  /** Runs in the same step as the change to the index. */
  commit?(): void;
}

/** The skills that vectors put forward for the request, and for each clause or recent message. */
const NEAREST = 14;
const SIDE_NEAREST = 4;

const EVERYONE: Audience = { standIn: (skill) => skill, get: () => undefined, list: () => [] };

/** Keeps the index in step with its embedder while requests are served, and carries on when the embedder fails. */
export class LiveIndex {
  readonly index: SkillIndex;
  readonly abstention: Abstention;
  readonly #embedder?: Embedder;
  readonly #inTurn = pLimit(1);
  /** Some text has no vector. Vectors are then used for no skill, since that one could not compete. */
  #incomplete = false;

  constructor(private readonly settings: RouterSettings) {
    this.index = new SkillIndex(settings.vectorStore);
    this.abstention = new Abstention(this.index);
    this.#embedder = settings.embeddings && new Embedder(settings.embeddings, settings);
  }

  /** Changes are made one at a time. If `plan` throws, nothing has changed. */
  change(plan: () => PlannedChange): Promise<void> {
    return this.#inTurn(() => this.#apply(plan()));
  }

  async rank(
    request: Request,
    audience: Audience,
    alsoScore: readonly string[] = [],
  ): Promise<Ranked & { degraded: boolean }> {
    const { index, settings } = this;
    const usesVectors = this.#embedder !== undefined && settings.weights.vectors > 0;
    const found = usesVectors ? await this.#searchVectors(request, audience) : undefined;
    const ranked = rankSkills({
      index,
      audience,
      weights: settings.weights,
      queries: toQueries(request, found?.vectors),
      proposed: [...(found?.slots ?? []), ...alsoScore.flatMap((name) => index.get(name)?.slot ?? [])],
      named: index.names.find(request.text),
    });
    return { ...ranked, degraded: usesVectors && !found };
  }

  async #searchVectors(request: Request, audience: Audience) {
    if (this.#incomplete) {
      this.#repair();
      return undefined;
    }
    const { text, clauses } = request;
    const earlier = request.earlier.map((said) => said.text);
    const vectors = await this.#embedder?.queries([text, ...clauses, ...earlier].filter(Boolean));
    if (!vectors) return undefined;
    const allows = allowedSlots(this.index, audience);
    const near = (said: string, count: number) => {
      const vector = vectors.get(said);
      return vector ? this.index.vectors.nearest(vector, count, allows) : [];
    };
    const search = () =>
      Promise.all([
        near(text, NEAREST),
        ...[...clauses, ...earlier.slice(0, 2)].map((said) => near(said, SIDE_NEAREST)),
      ]);
    try {
      return { vectors, slots: (await within(this.settings.embedTimeoutMs, search)).flat() };
    } catch (error) {
      this.#embedder?.reportFailure(error);
      return undefined;
    }
  }

  async #apply(change: PlannedChange, isRepair = false): Promise<void> {
    const texts = this.#embedder ? this.index.textsFor(change) : [];
    const vectors = (await this.#embedder?.documents(texts)) ?? new Map<string, Vector>();
    this.index.keywords.relatedWords = await loadRelatedWords();
    change.commit?.();
    this.index.apply(change, vectors);
    const isWhole = texts.every((text) => vectors.has(text)) && (isRepair || !this.#incomplete);
    if (!isWhole) this.#incomplete = true;
    if (isWhole && (change.lessons?.length || isRepair))
      await this.abstention.calibrate((lesson) => this.#rankLesson(lesson), isRepair);
    try {
      await this.index.vectors.flush();
      this.#incomplete = !isWhole;
    } catch (error) {
      this.#embedder?.reportFailure(error);
      this.#incomplete = true;
    }
  }

  /** Embeds what is missing, in the background, so that no request waits for it. */
  #repair(): void {
    if (this.#embedder?.isResting || this.#inTurn.activeCount > 0) return;
    void this.#inTurn(() => {
      const add = this.index.skills().filter((skill) => this.index.textsFor({ add: [skill] }).length > 0);
      return this.#apply({ add, lessons: [...this.index.lessons.unserved()] }, true);
    });
  }

  #rankLesson({ input, context = [], expected: [name = ""] = [] }: Lesson): Ranked | undefined {
    const { index, settings } = this;
    const profile = index.get(name);
    const queries = toQueries(
      { text: input, clauses: [], earlier: context.map((text, age) => ({ text, byUser: age % 2 === 1 })) },
      settings.weights.vectors > 0 ? profile?.vectors : undefined,
    );
    return (
      profile &&
      rankSkills({ index, queries, audience: EVERYONE, weights: settings.weights, proposed: [profile.slot], named: [] })
    );
  }
}
