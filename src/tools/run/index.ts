export { fetchOutput } from "../result/stored-output.js";
export type { AuditEvent } from "./audit-event.js";
export type { ExecutionOptions, Limits } from "./execution-options.js";
export type { Approval, ExecutionSettings, Fallback, RateLimit, Reconciled } from "./execution-settings.js";
export type { Ledger, LedgerEntry } from "./ledger.js";
export type { Failure, Outcome } from "./outcome.js";
export { redact, type SecretSource } from "./redact.js";
export { SkillError, type SkillErrorOptions } from "./skill-error.js";
