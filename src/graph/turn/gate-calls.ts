import type { BaseMessage } from "@langchain/core/messages";
import { type Call, finishCall } from "../../tools/call.js";
import { lastRequest } from "../../tools/conversation.js";
import { fingerprint, uuidOf } from "../../tools/json.js";
import { cancelled, failure } from "../../tools/run/outcome.js";
import { threadOf } from "../../tools/run/thread-records.js";
import { undoes } from "../../tools/run/undoes.js";
import { permittedSkill } from "./admit-call.js";
import { auditReview } from "./audit.js";
import { confirmationFor } from "./confirmations.js";
import type { Scope } from "./scope.js";
import type { Turn } from "./turn.js";
import { asPast, type PastCall, turnHistory } from "./turn-history.js";

const STILL_REFUSED = cancelled("The user has refused this. Do not ask again.");
const DUPLICATE = failure(
  "duplicate",
  "The same call comes earlier in this reply, so this one did not run. If the user wants it twice, call it again and they will be asked.",
);

/**
 * The last look at a round's checked calls: permission for their arguments, repeats, approval, and the idempotency
 * key. It takes the whole round, since what a call means depends on the calls before it.
 */
export async function gateCalls(
  calls: readonly Call[],
  messages: readonly BaseMessage[],
  turn: Turn,
  scope: Scope,
): Promise<Call[]> {
  const history = turnHistory(messages);
  let asked = Math.max(0, ...[...history, ...calls.flatMap(asPast)].map((past) => past.asked ?? 0));
  const gated: Call[] = [];
  for (const given of calls) {
    const call = given.stage === "run" ? await gate(given, { history, asked, messages, turn }, scope) : given;
    asked = Math.max(asked, call.mark?.asked ?? 0);
    history.push(...asPast(call));
    gated.push(auditReview(call, given, scope));
  }
  return gated;
}

interface Situation {
  history: readonly PastCall[];
  /** Confirmations asked so far in this turn. */
  asked: number;
  messages: readonly BaseMessage[];
  turn: Turn;
}

async function gate(given: Call, situation: Situation, scope: Scope): Promise<Call> {
  const { history, asked, messages } = situation;
  const unmarked = { ...given, mark: undefined };
  const skill = await permittedSkill(given, scope);
  if (!("run" in skill)) return finishCall(unmarked, skill);

  const print = fingerprint([skill.name, given.args]).slice(0, 12);
  const twins = history.filter((past) => past.print === print);
  if (twins.some(({ status }) => status === "cancelled")) return finishCall(unmarked, STILL_REFUSED);
  const isWrite = skill.effect === "write";
  const repeated = isWrite ? standingTwin(print, history) : undefined;
  if (repeated?.status === "planned") return finishCall(unmarked, DUPLICATE);

  // Sent again under its old key, an idempotent write of unknown outcome ends up done once.
  const reused = skill.idempotent && repeated?.status === "unknown" ? repeated.key : undefined;
  const key = isWrite ? (reused ?? idempotencyKey(given, [print, twins.length], situation, scope)) : undefined;
  const call = { ...given, version: skill.version ?? "", mark: { ...given.mark, print, key } };
  const question = await confirmationFor(
    call,
    skill,
    { isRepeat: Boolean(repeated), number: asked + 1 },
    messages,
    scope,
  );
  if (!question) return isWrite || call.mark.asked ? call : { ...call, mark: undefined };
  return { ...call, stage: "ask", questions: [question], mark: { ...call.mark, asked: asked + 1 } };
}

/** The latest identical write that may have had an effect, unless a later write has undone it. */
function standingTwin(print: string, history: readonly PastCall[]): PastCall | undefined {
  const at = history.findLastIndex((past) => past.print === print && !past.noEffect);
  const twin = history[at];
  const tookEffect = ({ key, status }: PastCall) => key && (status === "ok" || status === "planned");
  if (!twin || !tookEffect(twin)) return twin;
  return history.slice(at + 1).some((later) => tookEffect(later) && undoes(later, twin)) ? undefined : twin;
}

/**
 * Made from the request and not from the call, so that it is the same even when the model is asked again after a
 * crash, or by two processes at once.
 */
function idempotencyKey(call: Call, write: unknown, { messages, turn }: Situation, { config }: Scope): string {
  const thread = threadOf(config);
  // Without a thread nothing is replayed, and message ids are only what some client says.
  if (!thread) return call.key;
  const request = messages.findLast(({ type }) => type === "human")?.id ?? turn.id;
  return uuidOf([thread.id, request, lastRequest(messages), write]);
}
