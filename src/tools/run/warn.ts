import { classifyError } from "./classify-error.js";
import type { SecretSource } from "./redact.js";

/** For a failure that must not change a call's outcome. */
export function warn(what: string, error: unknown, ...calls: SecretSource[]): void {
  process.emitWarning(`${what}: ${classifyError(error, ...calls).message}`, "SkillgraphWarning");
}
