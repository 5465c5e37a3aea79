const MOST_LISTED = 20;

/** A file or a setting that cannot be used. The message names the cause and the fix. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** One error for many problems, so that they can be mended in one sitting. */
  static listing(problems: readonly string[]): InputError {
    const more = problems.length > MOST_LISTED ? [`… and ${problems.length - MOST_LISTED} more.`] : [];
    return new InputError([...problems.slice(0, MOST_LISTED), ...more].join("\n"));
  }
}
