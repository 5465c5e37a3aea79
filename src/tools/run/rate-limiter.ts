import { LRUCache } from "lru-cache";
import type { RateLimit } from "./execution-settings.js";

const MOST_WINDOWS = 100_000;

/** Sliding windows, kept in this process. */
export class RateLimiter {
  readonly #windows = new LRUCache<string, Map<string, number>>({ maxSize: MOST_WINDOWS, sizeCalculation: () => 1 });

  /** Counts a call and returns 0, or returns how long it must wait. A call that is resumed counts once. */
  take(window: string, call: string, { calls, perMs }: RateLimit): number {
    const now = Date.now();
    const started = this.#windows.get(window) ?? new Map<string, number>();
    this.#windows.set(window, started);
    for (const [earlier, at] of started) {
      if (at + perMs > now) break;
      started.delete(earlier);
    }
    if (started.has(call)) return 0;
    if (started.size >= calls) return (started.values().next().value ?? now) + perMs - now;
    started.set(call, now);
    return 0;
  }
}
