export type { Approval, ExecutionSettings, Fallback, RateLimit, Reconciled } from "./execution-settings.js";
export type { Failure, Outcome } from "./outcome.js";
export { redact, type SecretSource } from "./redact.js";
export { SkillError, type SkillErrorOptions } from "./skill-error.js";
