const MARKER = Symbol.for("skillgraph.skill-error");

export interface SkillErrorOptions extends ErrorOptions {
  /** A short label that the model sees, such as `not_found` or `conflict`. Default: `failed`. */
  type?: string;
  /** Whether trying again could help. Default: false. */
  retryable?: boolean;
}

/** Thrown by a skill to tell the model what kind of failure it met. */
export class SkillError extends Error {
  override readonly name = "SkillError";
  readonly [MARKER] = true;
  readonly type: string;
  readonly retryable: boolean;

  constructor(message: string, { type = "failed", retryable = false, ...options }: SkillErrorOptions = {}) {
    super(message, options);
    this.type = type;
    this.retryable = retryable;
  }

  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  static isInstance(error: unknown): error is SkillError {
    return error instanceof Error && MARKER in error;
  }
}
