import type { BaseMessage } from "@langchain/core/messages";
import { FORBIDDEN } from "../../library/check-call.js";
import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import { type Call, finishCall } from "../../tools/call.js";
import { afterBadReply } from "../../tools/check/apply-reply.js";
import { withoutHidden } from "../../tools/check/hidden.js";
import type { Question, Resolved } from "../../tools/check/question.js";
import { isOutOfTries, unmetRequirements } from "../../tools/check/results.js";
import { classifyError } from "../../tools/run/classify-error.js";
import { failure } from "../../tools/run/outcome.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { findSkills, readOutput } from "./built-in-tools.js";
import { checkContextOf } from "./check-context-of.js";
import { fillArgs } from "./fill-args.js";
import { gateCalls } from "./gate-calls.js";
import { phrasesOf } from "./phrases-of.js";
import type { Scope } from "./scope.js";
import type { Turn } from "./turn.js";

/** Moves every unchecked call on: to run, to the user, to its gateway, or back to the model. */
export async function reviewCalls(
  calls: readonly Call[],
  messages: readonly BaseMessage[],
  turn: Turn,
  scope: Scope,
): Promise<{ calls: Call[]; turn: Turn }> {
  let { searches } = turn;
  const reviewed: Call[] = [];
  for (const call of calls) {
    if (call.stage !== "check") reviewed.push(call);
    else if (call.tool === FIND_SKILLS) reviewed.push(await findSkills(call, searches++, scope));
    else if (call.tool === READ_RESULT) reviewed.push(await readOutput(call, messages, scope));
    else reviewed.push(await reviewCall(call, messages, turn, scope));
  }
  return { calls: await gateCalls(reviewed, messages, turn, scope), turn: { ...turn, searches } };
}

/** The order of checks, in one place. */
async function reviewCall(given: Call, messages: readonly BaseMessage[], turn: Turn, scope: Scope): Promise<Call> {
  const { library, caller } = scope;
  const skill = library.get(given.skill);
  if (
    !skill ||
    !turn.offered?.includes(given.gateway ?? given.skill) ||
    !(await library.access.permits(caller.user, skill))
  ) {
    // The same words whether it is unknown, hidden or not offered, so that they reveal nothing.
    return finishCall(given, failure("unknown_skill", "No such tool is on offer. Call one that is."));
  }
  if (skill.gateway) return { ...given, stage: "gateway" };

  try {
    const call = given.needsArgs ? await fillArgs(given, skill, messages, scope) : given;
    return await checkArguments(call, skill, messages, scope);
  } catch (error) {
    // A resolver or a refinement is the author's code, and its failure is this call's alone.
    return finishCall(given, classifyError(error, { skill, args: given.args }));
  }
}

/** Turns `library.checkCall`'s verdict into the call's next stage. */
async function checkArguments(
  given: Call,
  skill: SkillSpec,
  messages: readonly BaseMessage[],
  scope: Scope,
): Promise<Call> {
  const resolved: Resolved[] = [];
  const checked = await scope.library.checkCall(
    { name: skill.name, args: given.args },
    {
      ...checkContextOf(messages, scope),
      answers: given.answers,
      resolved: given.resolved,
      onResolved: (match) => resolved.push(match),
    },
  );
  const call = {
    ...given,
    args: withoutHidden(skill, given.args),
    resolved: resolved.length > 0 ? resolved : undefined,
  };
  if (checked.verdict === "run") return { ...call, stage: "run", args: withoutHidden(skill, checked.args) };
  if (checked.verdict === "ask") {
    // An answer can read well and still be of no use, as a name that matches nothing is.
    const isAskedAgain = checked.questions.some(
      ({ param = "", choices }) => !choices && Object.hasOwn(call.answers ?? {}, param),
    );
    const waiting = waitForUser(call, checked.questions);
    return isAskedAgain ? afterBadReply(waiting) : waiting;
  }
  if (checked.reason === FORBIDDEN) return finishCall(call, failure("forbidden", FORBIDDEN));
  const unmet = unmetRequirements(skill, messages);
  const type = unmet.length > 0 ? "missing_prerequisite" : "invalid_arguments";
  if (scope.isCommandRouter && unmet.length > 0) {
    return finishCall(call, failure(type, phrasesOf(messages, scope).needsFirst(unmet.join(", "))));
  }
  const mayRetry = !isOutOfTries(messages, 1);
  return finishCall(
    call,
    failure(type, mayRetry ? checked.reason : `${checked.reason} No tries are left. Tell the user.`, mayRetry),
  );
}

/** A question's id holds its call's key, so that an answer reaches only that call. */
export function waitForUser(call: Call, questions: readonly Question[]): Call {
  return {
    ...call,
    stage: "ask",
    questions: questions.map((question) => ({ ...question, id: `${call.key.slice(0, 8)}:${question.id}` })),
  };
}
