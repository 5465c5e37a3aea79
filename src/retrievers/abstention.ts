import type { Lesson } from "./lessons.js";
import type { Ranked } from "./rank-skills.js";
import type { SkillIndex } from "./skill-index.js";
import { T } from "./T.js";

const FEWEST_CONFIRMED = 30;
const FEWEST_UNSERVED = 5;
const MOST_MEASURED = 400;
/** The share of confirmed requests that the learned floor may turn away. */
const FALSE_ALARMS = 0.04;
/** A request this close to one that no skill fits is the same request. */
const REPEAT = 0.9;

/** How well the best skill fits, less how much the request is like those that nothing fits. */
function fitOf({ scored: [best], unserved }: Ranked): number {
  return (best?.score ?? 0) - (T.un ?? 1) * unserved ** (T.unp ?? 2);
}

/** Decides when nothing fits. Feedback teaches it how low a score can be for a request that a skill does serve. */
export class Abstention {
  #floor = 0;
  #measuredOn = new Set<Lesson>();

  constructor(private readonly index: SkillIndex) {}

  /** Measures again once a tenth of the lessons are new. Each is ranked with itself left out of the index. */
  calibrate(rank: (lesson: Lesson) => Ranked | undefined, force = false): void {
    const confirmed = this.index.lessons.all().filter(({ expected }) => expected?.length === 1);
    if (confirmed.length < FEWEST_CONFIRMED || this.index.unserved.length < FEWEST_UNSERVED) return;
    const fresh = confirmed.filter((lesson) => !this.#measuredOn.has(lesson)).length;
    if (!force && fresh * 10 < confirmed.length) return;
    const step = Math.ceil(confirmed.length / MOST_MEASURED);
    const fits = confirmed
      .filter((_, at) => at % step === 0)
      .flatMap((lesson) => {
        const profile = this.index.get(lesson.expected?.[0] ?? "");
        const ranked = profile && this.index.without(lesson, profile, () => rank(lesson));
        return ranked ? fitOf(ranked) : [];
      })
      .sort((a, b) => a - b);
    this.#floor = fits[Math.floor(fits.length * FALSE_ALARMS)] ?? 0;
    this.#measuredOn = new Set(confirmed);
  }

  nothingFits(ranked: Ranked, threshold: number, degraded: boolean): boolean {
    const [best] = ranked.scored;
    if (!best || best.score <= threshold) return true;
    if (best.parts.named > 0) return false;
    if (ranked.unserved >= REPEAT && best.parts.history < best.score / 2 && best.parts.learned < ranked.unserved ** 3)
      return true;
    // The floor was measured with vectors, on skills that had been taught. Others score lower, through no fault.
    const taught = Math.min(1, this.index.lessons.confirming(best.source.name).length / 5);
    return !degraded && taught > 0 && this.#floor > 0 && fitOf(ranked) < this.#floor * taught;
  }
}
