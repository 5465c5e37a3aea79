import type { SkillContext } from "../../tools/skill-spec.js";

/** What the module beside a manifest exports, as its default or by name. The manifest may name further functions. */
export interface SkillHandler<Args = Record<string, unknown>, Result = unknown> {
  run(args: Args, context: SkillContext): Result | Promise<Result>;
  /** Text or JSON for the model. Default: the result itself, shortened if it is large. */
  summarize?(raw: Result, args: Args, context: SkillContext): unknown;
  /** Wording that the model may use for its reply. With no model, it is the reply. */
  suggest?(raw: Result, args: Args, context: SkillContext): string;
  [other: string]: unknown;
}
