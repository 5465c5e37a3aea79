import type { JsonObject } from "../json.js";
import type { Caller, SkillContext } from "../skill-spec.js";

/** Another way to do a skill's work. It takes and returns what the skill's own `run` does. */
export interface Fallback<Args = JsonObject, Result = unknown> {
  /** Shown to the model as the source of a degraded result, such as `"database"`. */
  name: string;
  run(args: Args, context: SkillContext): Result | Promise<Result>;
  /** For a cache: when this result was fetched. The model is told its age. */
  asOf?(raw: Result): Date | string | number | undefined;
}

/** What became of a write. Say `happened: false` only if it can no longer land. */
export type Reconciled<Result = unknown> = { happened: true; result?: Result } | { happened: false };

export interface Approval {
  /** Whether these arguments need a yes. Default: always. If it throws, they do. */
  when?(args: JsonObject, caller: Caller): boolean | Promise<boolean>;
  /** Shown before the arguments: one text, or one for each language. */
  text?: string | { en?: string; zh?: string };
}

export interface RateLimit {
  calls: number;
  perMs: number;
}

/** Who may run a skill, and how it is run. */
export interface ExecutionSettings<Args = JsonObject, Result = unknown> {
  /** Any one of these suffices. Default: everyone. */
  roles?: readonly string[];
  /** A write that is safe to send again with the same idempotency key. Default: false. */
  idempotent?: boolean;
  /** The deadline for each attempt. Default: 30,000. */
  timeoutMs?: number;
  /** Further attempts after a retryable error, for reads and idempotent writes only. Default: 2. */
  retries?: number;
  /** Tried in order when `run` fails. A write moves on only if the attempt certainly had no effect. */
  fallbacks?: readonly Fallback<Args, Result>[];
  /** Looks up a write whose outcome is unknown, by `context.idempotencyKey`. Return undefined if you cannot tell. */
  reconcile?(
    args: Args,
    context: SkillContext,
  ): Reconciled<Result> | undefined | Promise<Reconciled<Result> | undefined>;
  /** `true` or a text always asks the user first. A function is short for `{ when }`. */
  approval?: boolean | string | Approval | Approval["when"];
  /** Counted for each user. */
  rateLimit?: RateLimit;
}

export function timeoutOf({ timeoutMs = 30_000 }: ExecutionSettings): number {
  return timeoutMs;
}
