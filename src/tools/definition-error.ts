const MARKER = Symbol.for("skillgraph.definition-error");

/** A developer's mistake in a skill or a library. It is thrown at construction and names the fix. */
export class SkillDefinitionError extends Error {
  override readonly name = "SkillDefinitionError";
  readonly [MARKER] = true;

  constructor(
    readonly skill: string,
    problem: string,
  ) {
    super(`Skill ${JSON.stringify(skill)}: ${problem}`);
  }

  /** Unlike `instanceof`, this holds across two installed copies of the package. */
  static isInstance(error: unknown): error is SkillDefinitionError {
    return error instanceof Error && MARKER in error;
  }
}
