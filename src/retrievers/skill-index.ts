import type { SkillSpec } from "../tools/skill-spec.js";
import { wordsOf } from "./analyze.js";
import { KeywordIndex } from "./keywords/keyword-index.js";
import { NamedSkills } from "./keywords/named-skills.js";
import { type Lesson, Lessons, type WrittenExamples } from "./lessons.js";
import { tidy } from "./read-request.js";
import { embeddingText, keywordDocument } from "./skill-text.js";
import type { SkillVectorStore } from "./vectors/store-search.js";
import { VectorIndex } from "./vectors/vector-index.js";
import { blend, type Vector } from "./vectors/vector-math.js";

/** One text that a request can be compared with. */
export interface Sample {
  words: Set<string>;
  vector?: Vector;
  lesson?: Lesson;
}

/** What is searched for one skill, beside its entries in the two indexes. */
export interface Profile {
  skill: SkillSpec;
  slot: number;
  nameWords: string[];
  /** The vectors of all its texts, kept so that a change embeds only what is new. */
  vectors: Map<string, Vector>;
  /** Requests that it serves: the author's examples, a model's, and confirmed ones. */
  serves: Sample[];
  /** Requests for which it was a wrong pick. */
  mistakes: Sample[];
  /** Its `whenNotToUse`, less the words that also describe it. */
  boundary?: Sample;
}

export interface IndexChange {
  add?: readonly SkillSpec[];
  remove?: readonly SkillSpec[];
  lessons?: readonly Lesson[];
  written?: readonly WrittenExamples[];
}

type Vectors = ReadonlyMap<string, Vector>;

/** Everything that is searched. A change touches only the skills that it concerns, and is made in one step. */
export class SkillIndex {
  readonly keywords = new KeywordIndex();
  readonly names = new NamedSkills();
  readonly lessons = new Lessons();
  readonly vectors: VectorIndex;
  /** Requests that no skill fits. */
  unserved: Sample[] = [];
  readonly #bySlot: (Profile | undefined)[] = [];
  readonly #byName = new Map<string, Profile>();
  readonly #freeSlots: number[] = [];
  #unservedVectors: Vectors = new Map();

  constructor(store?: SkillVectorStore) {
    this.vectors = new VectorIndex(store);
  }

  at(slot: number): Profile | undefined {
    return this.#bySlot[slot];
  }

  get(name: string): Profile | undefined {
    return this.#byName.get(name);
  }

  skills(): SkillSpec[] {
    return Array.from(this.#byName.values(), ({ skill }) => skill);
  }

  /** The texts to embed before a change is applied. */
  textsFor({ add = [], lessons = [], written = [] }: IndexChange): string[] {
    return [
      ...add.flatMap((skill) => this.#textsOf(skill).filter((text) => !this.get(skill.name)?.vectors.has(text))),
      ...lessons.flatMap(textsOfLesson),
      ...written.flatMap(({ examples }) => examples.map((text) => tidy(text)).filter(Boolean)),
    ];
  }

  apply({ add = [], remove = [], lessons = [], written = [] }: IndexChange, fresh: Vectors): void {
    const changed = new Map(add.map((skill) => [skill.name, skill]));
    for (const { name } of remove) if (!changed.has(name)) this.#remove(name);

    const touched = lessons.flatMap((lesson) => [...this.lessons.add(lesson), lesson]);
    for (const entry of written) this.lessons.written.set(entry.skill, entry);
    const taught = touched.flatMap(({ expected = [], wrong = [] }) => [...expected, ...wrong]);
    for (const name of [...taught, ...written.map(({ skill }) => skill)]) {
      const skill = changed.get(name) ?? this.get(name)?.skill;
      if (skill) changed.set(name, skill);
    }
    for (const skill of changed.values()) this.#put(skill, fresh);

    if (!touched.some(({ expected }) => expected?.length === 0)) return;
    const vectors = pick(this.lessons.unserved().flatMap(textsOfLesson), fresh, this.#unservedVectors);
    this.unserved = this.lessons.unserved().map((lesson) => sampleOf(lesson, vectors));
    this.#unservedVectors = vectors;
  }

  /** Runs `measure` as if the skill had never been taught the lesson. */
  without<Result>(lesson: Lesson, { skill }: Profile, measure: () => Result): Result {
    const vectors = this.get(skill.name)?.vectors ?? new Map();
    this.#put(skill, vectors, lesson);
    try {
      return measure();
    } finally {
      this.#put(skill, vectors);
    }
  }

  #put(skill: SkillSpec, fresh: Vectors, withheld?: Lesson): void {
    const { name, whenNotToUse } = skill;
    const old = this.get(name);
    const slot = old?.slot ?? this.#freeSlots.pop() ?? this.#bySlot.length;
    const vectors = pick(this.#textsOf(skill), fresh, old?.vectors);
    const requests = this.#requestsOf(skill).filter((request) => request !== withheld);
    const profile: Profile = {
      skill,
      slot,
      nameWords: [...wordsOf(name)],
      vectors,
      serves: requests.map((request) => sampleOf(request, vectors)),
      mistakes: this.lessons.against(name).map((lesson) => sampleOf(lesson, vectors)),
    };
    if (whenNotToUse?.trim()) {
      const own = wordsOf([name, embeddingText(skill), ...(skill.examples ?? [])].join("\n"));
      const words = new Set([...wordsOf(whenNotToUse)].filter((word) => !own.has(word)));
      profile.boundary = { words, vector: blend([[vectors.get(tidy(whenNotToUse)), 1]]) };
    }
    if (!old) this.names.add(name);
    this.#bySlot[slot] = profile;
    this.#byName.set(name, profile);
    this.keywords.set(slot, keywordDocument(skill, profile.serves));
    // The description outweighs any one request, and no number of them silences it.
    const described = [vectors.get(embeddingText(skill)), 1.5 + 0.05 * requests.length] as const;
    const vector = blend([described, ...profile.serves.map((sample) => [sample.vector, 1] as const)]);
    this.vectors.set({ slot, name, vector });
  }

  #remove(name: string): void {
    const slot = this.get(name)?.slot;
    if (slot === undefined) return;
    this.keywords.set(slot);
    this.vectors.set({ slot, name });
    this.names.remove(name);
    this.#byName.delete(name);
    this.#bySlot[slot] = undefined;
    this.#freeSlots.push(slot);
  }

  #requestsOf({ name, examples = [] }: SkillSpec): Lesson[] {
    const given = [...examples, ...(this.lessons.written.get(name)?.examples ?? [])];
    return [
      ...given.map((text) => ({ input: tidy(text) })).filter(({ input }) => input),
      ...this.lessons.confirming(name),
    ];
  }

  #textsOf(skill: SkillSpec): string[] {
    const requests = [...this.#requestsOf(skill), ...this.lessons.against(skill.name)];
    return [embeddingText(skill), tidy(skill.whenNotToUse ?? ""), ...requests.flatMap(textsOfLesson)].filter(Boolean);
  }
}

function textsOfLesson({ input, context = [] }: Lesson): string[] {
  return [input, ...context].filter(Boolean);
}

function sampleOf(lesson: Lesson, vectors: Vectors): Sample {
  const texts = textsOfLesson(lesson);
  const vector = blend(texts.map((text, age) => [vectors.get(text), 0.5 ** age] as const));
  return { words: wordsOf(lesson.input), vector, lesson };
}

function pick(texts: readonly string[], fresh: Vectors, kept?: Vectors): Map<string, Vector> {
  const picked = new Map<string, Vector>();
  for (const text of texts) {
    const vector = kept?.get(text) ?? fresh.get(text);
    if (vector) picked.set(text, vector);
  }
  return picked;
}
