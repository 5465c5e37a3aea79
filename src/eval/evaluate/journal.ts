import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import type { Reply } from "./ask-for-choice.js";

const FORMAT = 1;

/** Models' replies, saved as they come, so that a run that was stopped need not pay for them again. */
export class Journal {
  readonly #replies = new Map<string, Reply>();

  /** With no path, nothing outlives the process. */
  constructor(private readonly path?: string) {
    if (!path) return;
    mkdirSync(dirname(path), { recursive: true });
    for (const line of existsSync(path) ? readFileSync(path, "utf8").split("\n") : []) {
      try {
        const { format, key, reply } = JSON.parse(line);
        if (format === FORMAT) this.#replies.set(key, reply);
      } catch {
        // The run was stopped in the middle of this line, so its case is asked again.
      }
    }
  }

  async recall(key: string, ask: () => Promise<Reply>): Promise<Reply> {
    const known = this.#replies.get(key);
    if (known) return known;
    const reply = await ask();
    this.#replies.set(key, reply);
    // The break comes first, to end any line that a stopped run left open.
    if (this.path) appendFileSync(this.path, `\n${JSON.stringify({ format: FORMAT, key, reply })}`, { mode: 0o600 });
    return reply;
  }
}
