import { setTimeout as sleep } from "node:timers/promises";
import { classifyError } from "../../tools/run/classify-error.js";

/** A rate limit passes with time. A server that is down seldom comes back within a run. */
const MOST_ATTEMPTS = { rateLimited: 7, otherwise: 3 };
const LONGEST_WAIT_MS = 120_000;

/** Retries calls to one model. A rate limit holds back every call, since all of them would meet it. */
export class Backoff {
  #resumeAt = 0;

  constructor(
    private readonly firstWaitMs: number,
    private readonly onWait?: (waitMs: number, cause: string) => void,
  ) {}

  async run<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      while (Date.now() < this.#resumeAt) await sleep(this.#resumeAt - Date.now() + Math.random() * this.firstWaitMs);
      try {
        return await call();
      } catch (error) {
        const { type, retryable, retryAfterMs = this.firstWaitMs * 2 ** (attempt - 1) } = classifyError(error);
        const mostAttempts = type === "rate_limited" ? MOST_ATTEMPTS.rateLimited : MOST_ATTEMPTS.otherwise;
        if (!retryable || attempt >= mostAttempts || retryAfterMs > LONGEST_WAIT_MS) throw error;
        if (this.#resumeAt <= Date.now()) this.onWait?.(retryAfterMs, type);
        this.#resumeAt = Math.max(this.#resumeAt, Date.now() + retryAfterMs);
      }
    }
  }
}
