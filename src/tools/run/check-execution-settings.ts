import { SkillDefinitionError } from "../definition-error.js";
import { isObject } from "../json.js";
import type { ExecutionSettings } from "./execution-settings.js";

const isCount = (value: unknown, least: number) => Number.isInteger(value) && (value as number) >= least;
const isPositive = (value: unknown) => typeof value === "number" && value > 0;

const RULES: { [Name in keyof ExecutionSettings]: [(value: never) => boolean, string] } = {
  idempotent: [(value) => typeof value === "boolean", "true or false"],
  timeoutMs: [isPositive, "a number of milliseconds above 0"],
  retries: [(value) => isCount(value, 0), "a whole number, 0 or more"],
  fallbacks: [
    (value: unknown) =>
      Array.isArray(value) && value.every((one) => typeof one?.name === "string" && typeof one.run === "function"),
    "a list of { name, run }",
  ],
  reconcile: [(value) => typeof value === "function", "a function"],
  approval: [
    (value: unknown) =>
      isObject(value)
        ? Object.keys(value).every((key) => key === "when" || key === "text")
        : value !== "" && ["boolean", "string", "function"].includes(typeof value),
    "true, a text, a function, or { when, text }",
  ],
  rateLimit: [
    (value: unknown) => isObject(value) && isCount(value.calls, 1) && isPositive(value.perMs),
    "{ calls, perMs }, both above 0",
  ],
};

/** A mistyped safeguard would otherwise be a missing one. */
export function checkExecutionSettings(skill: ExecutionSettings & { name: string }): void {
  for (const [setting, [isValid, expected]] of Object.entries(RULES)) {
    const value = skill[setting as keyof ExecutionSettings];
    if (value !== undefined && !isValid(value as never))
      throw new SkillDefinitionError(skill.name, `set ${setting} to ${expected}.`);
  }
}
