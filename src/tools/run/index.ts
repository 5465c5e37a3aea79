export type { Failure, Outcome } from "./outcome.js";
export { SkillError, type SkillErrorOptions } from "./skill-error.js";
