import type { BaseMessage } from "@langchain/core/messages";
import { aliasOf } from "../../tools/alias.js";
import { type Call, finishCall } from "../../tools/call.js";
import { withHidden } from "../../tools/check/hidden.js";
import { type Language, languageOf, lastRequest } from "../../tools/conversation.js";
import { cutText } from "../../tools/result/shorten.js";
import { storeIfLarge } from "../../tools/result/stored-output.js";
import type { CallContext } from "../../tools/run/call-context.js";
import { classifyError } from "../../tools/run/classify-error.js";
import { limitsOf } from "../../tools/run/execution-options.js";
import { loadCode } from "../../tools/run/implementations.js";
import { type Failure, isAnswer, type Outcome } from "../../tools/run/outcome.js";
import { reconcile } from "../../tools/run/reconcile.js";
import { redact } from "../../tools/run/redact.js";
import { type Admitted, runOnce, type Settled } from "../../tools/run/run-once.js";
import { runSkill } from "../../tools/run/run-skill.js";
import { stepsSaved, threadOf } from "../../tools/run/thread-records.js";
import type { SkillContext } from "../../tools/skill-spec.js";
import { admittedSkill } from "./admit-call.js";
import { audit } from "./audit.js";
import { ledgerOf } from "./ledger-of.js";
import { noteOf } from "./note.js";
import type { Scope } from "./scope.js";
import { sinceRequest } from "./turn-history.js";

const REQUEST_CHARACTERS = 1000;

/** All that running one call needs. It is checkpointed with the task, so it does not hold the messages. */
export interface CallTask {
  call: Call;
  language: Language;
  /** The user's words, for a read that may be rerouted if it fails. */
  request?: string;
}

export function taskFor(call: Call, messages: readonly BaseMessage[], scope: Scope): CallTask {
  const task = { call, language: languageOf(messages, scope.caller.locale) };
  // Only a model can judge whether another skill answers the same question.
  if (call.mark || scope.isCommandRouter || sinceRequest(messages).some((message) => noteOf(message).rerouted))
    return task;
  return { ...task, request: cutText(lastRequest(messages), REQUEST_CHARACTERS) };
}

/** Runs one call, at most once if it is a write. It throws only to pause, or to leave the thread resumable. */
export async function runCall(task: CallTask, scope: Scope, state?: CallContext["state"]): Promise<Call> {
  const { call } = task;
  const isWrite = call.mark?.key !== undefined || scope.library.get(call.skill)?.effect !== "read";
  const admit = () => prepare(task, scope, state);
  const started = performance.now();
  const { outcome, how } = isWrite ? await runWrite(call, admit, scope) : await runRead(admit, scope);
  if (how === "denied") {
    const denied = finishCall(call, { ...(outcome as Failure), noEffect: true });
    audit("denial", denied, scope);
    return denied;
  }
  const finished = { ...finishCall(call, outcome), durationMs: Math.round((performance.now() - started) * 10) / 10 };
  scope.emit({ event: "result", skill: call.skill, status: outcome.status });
  audit("call", finished, scope, how === "replayed" ? { replayed: true } : {});
  return isWrite ? finished : reroute(finished, task.request, scope);
}

async function runRead(admit: () => Promise<Admitted | Failure>, scope: Scope): Promise<Settled> {
  const admitted = await admit();
  if ("status" in admitted) return { outcome: admitted, how: "denied" };
  const outcome = await admitted.run();
  // A cancelled read has no outcome. It runs again if the thread is resumed.
  scope.config.signal?.throwIfAborted();
  return { outcome: await keep(outcome, scope), how: "ran" };
}

async function runWrite(call: Call, admit: () => Promise<Admitted | Failure>, scope: Scope): Promise<Settled> {
  await stepsSaved(scope.config);
  return runOnce({
    key: call.mark?.key ?? call.key,
    ledger: ledgerOf(scope),
    signal: scope.config.signal,
    admit,
    onLate: (outcome) => audit("late", finishCall(call, outcome), scope),
    keep: (outcome) => keep(outcome, scope),
  });
}

async function prepare(
  { call, language }: CallTask,
  scope: Scope,
  state: CallContext["state"],
): Promise<Admitted | Failure> {
  const { caller, config, emit } = scope;
  const skill = await admittedSkill(call, scope);
  if (!("run" in skill)) return skill;
  let { args } = call;
  try {
    await loadCode(skill, config.signal);
    args = await withHidden(skill, args, caller);
  } catch (error) {
    config.signal?.throwIfAborted();
    return classifyError(error, { skill, args });
  }
  let isOver = false;
  const context: SkillContext = {
    ...caller,
    language,
    config,
    state,
    toolCallId: call.id,
    signal: config.signal ?? new AbortController().signal,
    idempotencyKey: call.mark?.key ?? call.key,
    progress(message) {
      // A skill may outlive its deadline, and with it the stream.
      if (!isOver) emit({ event: "progress", skill: skill.name, message: redact(String(message), { skill, args }) });
    },
  };
  return {
    idempotent: skill.idempotent,
    reconcile: () => reconcile(skill, args, context),
    async run(onLate) {
      emit({ event: "call", skill: skill.name, args: redact(call.args, { skill, args }) });
      const outcome = await runSkill(skill, args, context, onLate);
      isOver = true;
      return outcome;
    },
  };
}

async function keep(outcome: Outcome, scope: Scope): Promise<Outcome> {
  if (outcome.status !== "ok") return outcome;
  return storeIfLarge(outcome, threadOf(scope.config), limitsOf(scope).inlineOutputCharacters);
}

/** Adds the next candidate to the offer, and names it in the failure. The model writes its arguments. */
async function reroute(call: Call, request: string | undefined, { library, caller }: Scope): Promise<Call> {
  const { outcome } = call;
  if (!request || outcome?.status !== "error" || isAnswer(outcome)) return call;
  // A search that fails must not lose the failure that it was for.
  const { ranking } = await library.select(request, { user: caller.user, search: true }).catch(() => ({ ranking: [] }));
  const next = ranking.find(
    ({ name, score }) => score > 0 && name !== (call.gateway ?? call.skill) && library.get(name)?.effect === "read",
  );
  return next ? { ...call, found: [next.name], outcome: { ...outcome, tryInstead: aliasOf(next.name) } } : call;
}
