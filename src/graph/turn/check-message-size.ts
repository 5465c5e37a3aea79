import { isObject } from "../../tools/json.js";
import { type ExecutionOptions, limitsOf } from "../../tools/run/execution-options.js";

/** Refuses an oversized last message. It takes messages in any form, so it can run before anything is saved. */
export function checkMessageSize(messages: unknown, options: object & ExecutionOptions): void {
  const { messageCharacters } = limitsOf(options);
  const characters = textLength([messages].flat().at(-1));
  if (characters <= messageCharacters) return;
  throw new RangeError(
    `The message has ${characters} characters, and the limit is ${messageCharacters}. Shorten it, or raise limits.messageCharacters.`,
  );
}

/** Images and files do not count. */
function textLength(part: unknown): number {
  if (typeof part === "string") return part.length;
  if (Array.isArray(part)) return part.reduce((sum, inner) => sum + textLength(inner), 0);
  return isObject(part) ? textLength(part.content ?? part.text) : 0;
}
