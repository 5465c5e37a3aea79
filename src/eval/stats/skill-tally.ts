import type { CallTrace } from "../../library/trace.js";
import { hasFailed } from "./place-turn.js";

export interface SkillStats {
  skill: string;
  version: string | null;
  calls: number;
  /** Of the calls that succeeded or failed. Cancelled and waiting calls are neither. */
  successRate: number | null;
  repairRate: number;
  questionRate: number;
  /** Time spent running, to three significant digits. */
  p50Ms: number | null;
  p95Ms: number | null;
  /** Turns in which it was called and feedback says whether that was right. */
  labelled: number;
  right: number;
  /** Turns in which it was called in place of the skill that feedback names. */
  taken: number;
}

/** Counts for one version of one skill, in a space that does not grow with the number of calls. */
export class SkillTally {
  readonly judged = { labelled: 0, right: 0, taken: 0 };
  readonly #counts = { calls: 0, ok: 0, failed: 0, repaired: 0, asked: 0, timed: 0 };
  readonly #callsByDuration = new Map<number, number>();

  constructor(
    readonly skill: string,
    readonly version: string | null,
  ) {}

  add(call: CallTrace): void {
    const counts = this.#counts;
    counts.calls++;
    if (call.status === "ok") counts.ok++;
    if (hasFailed(call)) counts.failed++;
    if (call.repairs.length > 0) counts.repaired++;
    if (call.questions.length > 0) counts.asked++;
    if (typeof call.durationMs !== "number") return;
    counts.timed++;
    const rounded = Number(call.durationMs.toPrecision(3));
    this.#callsByDuration.set(rounded, (this.#callsByDuration.get(rounded) ?? 0) + 1);
  }

  stats(): SkillStats {
    const { calls, ok, failed, repaired, asked } = this.#counts;
    return {
      skill: this.skill,
      version: this.version,
      calls,
      successRate: ok + failed > 0 ? ok / (ok + failed) : null,
      repairRate: repaired / calls,
      questionRate: asked / calls,
      p50Ms: this.#percentile(0.5),
      p95Ms: this.#percentile(0.95),
      ...this.judged,
    };
  }

  #percentile(share: number): number | null {
    let passed = 0;
    for (const [durationMs, calls] of [...this.#callsByDuration].sort(([a], [b]) => a - b)) {
      passed += calls;
      if (passed >= share * this.#counts.timed) return durationMs;
    }
    return null;
  }
}
