const MARKER = Symbol.for("skillgraph.skill-error");

export interface SkillErrorOptions extends ErrorOptions {
  /** A short label that the model sees, such as `not_found` or `conflict`. Default: `failed`. */
  type?: string;
  /** Whether trying again could help. Default: false. */
  retryable?: boolean;
  /** How long to wait first. */
  retryAfterMs?: number;
  /** A write certainly changed nothing, so a fallback or a second call is safe. */
  noEffect?: boolean;
  /** A write may have happened. Implied by the type `timeout`, or by a `cause` such as a broken connection. */
  outcomeUnknown?: boolean;
}

/** Thrown by a skill to tell the model what kind of failure it met. */
export class SkillError extends Error {
  override readonly name = "SkillError";
  readonly [MARKER] = true;
  readonly type: string;
  readonly retryable: boolean;
  readonly retryAfterMs?: number;
  readonly noEffect?: boolean;
  readonly outcomeUnknown?: boolean;

  constructor(message: string, options: SkillErrorOptions = {}) {
    super(message, options);
    this.type = options.type ?? "failed";
    this.retryable = options.retryable ?? false;
    this.retryAfterMs = options.retryAfterMs;
    this.noEffect = options.noEffect;
    this.outcomeUnknown = options.outcomeUnknown;
  }

  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  static isInstance(error: unknown): error is SkillError {
    return error instanceof Error && MARKER in error;
  }
}
