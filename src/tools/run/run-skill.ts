import { setTimeout as sleep } from "node:timers/promises";
import { isGraphBubbleUp } from "@langchain/langgraph";
import type { JsonObject } from "../json.js";
import type { SkillResult } from "../result/skill-result.js";
import type { SkillContext, SkillSpec } from "../skill-spec.js";
import { type Diagnosis, diagnose } from "./classify-error.js";
import { type Fallback, timeoutOf } from "./execution-settings.js";
import { runWith } from "./implementations.js";
import { type Failure, failure, isAnswer, type Outcome, unknownOutcome } from "./outcome.js";
import { reconcile } from "./reconcile.js";
import { withDeadline } from "./with-deadline.js";

const DEFAULT_RETRIES = 2;
const FIRST_BACKOFF_MS = 250;
/** A user is waiting. A longer retry-after is passed on to the model. */
const LONGEST_WAIT_MS = 30_000;
const CANCELLED: Diagnosis = { failure: failure("cancelled", "The run was cancelled."), effect: "unknown" };

/** One call, across all of its attempts. */
interface Run {
  skill: SkillSpec;
  args: JsonObject;
  context: SkillContext;
  onLate?(outcome: Outcome): void;
  /** Attempts that have not come back, though we may have stopped waiting. */
  open: number;
  /** An attempt's result, even if it came after the deadline. */
  result?: SkillResult;
  isReported?: boolean;
}

/**
 * Runs one checked call under its deadline, with its retries and fallbacks. A failure comes back as a value that the
 * model can read. `onLate` receives a result that arrives after a failure was reported.
 */
export async function runSkill(
  skill: SkillSpec,
  args: JsonObject,
  context: SkillContext,
  onLate?: Run["onLate"],
): Promise<Outcome> {
  const run: Run = { skill, args, context, onLate, open: 0 };
  const first = await withRetries(run, skill.run);
  let outcome = first;
  for (const fallback of skill.fallbacks ?? []) {
    if (first.status === "ok" || outcome.status === "ok" || !mayFallBack(run, outcome)) break;
    outcome = await withRetries(run, degraded(skill, fallback, first));
  }
  run.isReported = outcome.status !== "ok";
  return outcome;
}

function mayFallBack({ skill, context }: Run, failed: Failure): boolean {
  return !context.signal.aborted && !isAnswer(failed) && (skill.effect === "read" || failed.noEffect === true);
}

function degraded(skill: SkillSpec, fallback: Fallback, { type }: Failure): SkillSpec["run"] {
  return async (args, context) => {
    let asOf = Number.NaN;
    const result = await runWith(skill, async (parsed, inner) => {
      const raw = await fallback.run(parsed, inner);
      try {
        asOf = new Date((await fallback.asOf?.(raw)) ?? Number.NaN).getTime();
      } catch {
        // The work is done. It is only its age that is not known.
      }
      return raw;
    })(args, context);
    const age = Number.isNaN(asOf) ? {} : { asOf: new Date(asOf).toISOString(), ageMs: Math.max(0, Date.now() - asOf) };
    return { ...result, degraded: { source: fallback.name, reason: type, ...age } };
  };
}

async function withRetries(run: Run, work: SkillSpec["run"]): Promise<Outcome> {
  const { skill, context } = run;
  const retries = skill.effect === "read" || skill.idempotent ? (skill.retries ?? DEFAULT_RETRIES) : 0;
  const failed: Diagnosis[] = [];
  for (;;) {
    const tried = await attempt(run, work);
    if (!("failure" in tried)) return { status: "ok", ...tried };
    failed.push(tried);
    const { retryable, retryAfterMs = 0 } = tried.failure;
    if (!retryable || failed.length > retries || retryAfterMs > LONGEST_WAIT_MS) break;
    const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** (failed.length - 1), LONGEST_WAIT_MS);
    const waitMs = Math.max(retryAfterMs, backoffMs / 2) + (Math.random() * backoffMs) / 2;
    await sleep(waitMs, undefined, { signal: context.signal }).catch(() => {});
    if (context.signal.aborted) break;
  }
  const last = (failed.at(-1) as Diagnosis).failure;
  return skill.effect === "read" ? last : settleWrite(run, failed, last);
}

/** One doubtful attempt leaves the whole write in doubt, however clearly a later one failed. */
async function settleWrite(run: Run, failed: readonly Diagnosis[], last: Failure): Promise<Outcome> {
  if (failed.every(({ effect }) => effect === "none")) return { ...last, noEffect: true };
  const doubt = failed.findLast(({ effect }) => effect === "unknown")?.failure;
  if (!doubt) return last;
  const found = await reconcile(run.skill, run.args, run.context);
  if (run.result) return { status: "ok", ...run.result };
  // "Not there" proves nothing while an attempt is still on its way.
  if (found && (found.status === "ok" || run.open === 0)) return found;
  return unknownOutcome(doubt.type, doubt.message);
}

async function attempt(run: Run, work: SkillSpec["run"]): Promise<SkillResult | Diagnosis> {
  const { skill, args, context } = run;
  try {
    return await withDeadline(timeoutOf(skill), context.signal, async (signal) => {
      run.open++;
      try {
        const result = await work(args, { ...context, signal, config: { ...context.config, signal } });
        if (run.isReported && !run.result) run.onLate?.({ status: "ok", ...result });
        run.result = result;
        return result;
      } finally {
        run.open--;
      }
    });
  } catch (error) {
    // A skill that calls interrupt() has paused, not failed.
    if (isGraphBubbleUp(error)) throw error;
    return context.signal.aborted ? CANCELLED : diagnose(error, { skill, args });
  }
}
