import { classifyError } from "./classify-error.js";

/** For a failure that must not change a call's outcome. */
export function warn(what: string, error: unknown): void {
  process.emitWarning(`${what}: ${classifyError(error).message}`, "SkillgraphWarning");
}
