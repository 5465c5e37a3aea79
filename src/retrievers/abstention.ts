import { setImmediate as pause } from "node:timers/promises";
import type { Lesson } from "./lessons.js";
import type { Ranked } from "./rank-skills.js";
import type { Thresholds } from "./router-options.js";
import type { SkillIndex } from "./skill-index.js";

const FEWEST_CONFIRMED = 30;
const FEWEST_UNSERVED = 5;
const MOST_MEASURED = 800;
/** Feedback that is all alike fits itself very well, and must not shut out other wordings. */
const HIGHEST_FLOOR = 1.3;
/** The share of confirmed requests that the learned floor may turn away. */
const FALSE_ALARMS = 0.05;
/** A request this close to one that no skill fits is the same request. */
const REPEAT = 0.9;

/** How well the best skill fits, less how much the request is like those that nothing fits. */
function fitOf({ scored: [best], nearest, unserved, words }: Ranked): number {
  const { keywords = 0, vectors = 0, history = 0, intent = 0 } = best?.parts ?? {};
  // A long request shares words with some skill by chance.
  return vectors + keywords / Math.sqrt(Math.max(1, words)) + history + intent + nearest - unserved;
}

/** Decides when nothing fits. Feedback teaches it how low a score can be for a request that a skill does serve. */
export class Abstention {
  /** With vectors and without, since the two score differently. */
  readonly #floors = new Map<boolean, number>();
  #measuredOn = new Set<Lesson>();

  constructor(private readonly index: SkillIndex) {}

  /** Measures again once a tenth of the lessons are new. Each is ranked with itself left out of the index. */
  async calibrate(rank: (lesson: Lesson) => Ranked | undefined, force = false): Promise<void> {
    const confirmed = this.index.lessons.all().filter(({ expected }) => expected?.length === 1);
    if (confirmed.length < FEWEST_CONFIRMED || this.index.unserved.length < FEWEST_UNSERVED) return;
    const fresh = confirmed.filter((lesson) => !this.#measuredOn.has(lesson)).length;
    if (!force && fresh * 10 < confirmed.length) return;
    const step = Math.ceil(confirmed.length / MOST_MEASURED);
    const measured: Ranked[] = [];
    for (const lesson of confirmed.filter((_, at) => at % step === 0)) {
      const profile = this.index.get(lesson.expected?.[0] ?? "");
      const ranked = profile && this.index.without(lesson, profile, () => rank(lesson));
      if (ranked) measured.push(ranked);
      // This takes seconds in all, and requests are served meanwhile.
      await pause();
    }
    for (const hasVectors of [true, false]) {
      const fits = measured
        .filter((ranked) => ranked.hasVectors === hasVectors)
        .map(fitOf)
        .sort((a, b) => a - b);
      const floor = fits.length < FEWEST_CONFIRMED ? 0 : (fits[Math.floor(fits.length * FALSE_ALARMS)] ?? 0);
      this.#floors.set(hasVectors, Math.min(floor, HIGHEST_FLOOR));
    }
    this.#measuredOn = new Set(confirmed);
  }

  nothingFits(ranked: Ranked, { fit, fitWithVectors }: Thresholds): boolean {
    const [best] = ranked.scored;
    if (!best || best.score <= (ranked.hasVectors ? fitWithVectors : fit)) return true;
    if (best.parts.named > 0) return false;
    if (ranked.unserved >= REPEAT && best.parts.history < best.score / 2 && ranked.nearest < ranked.unserved)
      return true;
    // The floor was measured on skills that had been taught. Others score lower, through no fault.
    const taught = Math.min(1, this.index.lessons.confirming(best.source.name).length / 5);
    const floor = taught * (this.#floors.get(ranked.hasVectors) ?? 0);
    return floor > 0 && fitOf(ranked) < floor;
  }
}
