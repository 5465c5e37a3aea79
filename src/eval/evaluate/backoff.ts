import { setTimeout as sleep } from "node:timers/promises";
import { classifyError } from "../../tools/run/classify-error.js";

const MOST_ATTEMPTS = 7;
const LONGEST_WAIT_MS = 120_000;

/** Retries calls to one model. A rate limit holds back every call, since all of them would meet it. */
export class Backoff {
  #resumeAt = 0;

  constructor(private readonly firstWaitMs: number) {}

  async run<Result>(call: () => Promise<Result>): Promise<Result> {
    for (let attempt = 1; ; attempt++) {
      while (Date.now() < this.#resumeAt) await sleep(this.#resumeAt - Date.now() + Math.random() * this.firstWaitMs);
      try {
        return await call();
      } catch (error) {
        const { retryable, retryAfterMs = this.firstWaitMs * 2 ** (attempt - 1) } = classifyError(error);
        if (!retryable || attempt === MOST_ATTEMPTS || retryAfterMs > LONGEST_WAIT_MS) throw error;
        this.#resumeAt = Math.max(this.#resumeAt, Date.now() + retryAfterMs);
      }
    }
  }
}
