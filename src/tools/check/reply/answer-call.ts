import { type Call, finishCall } from "../../call.js";
import type { Json } from "../../json.js";
import { cancelled } from "../../run/outcome.js";
import { findProblems } from "../../schema/find-problems.js";
import type { CheckContext } from "../check-context.js";
import { isWithin, type Param, valueAt, withValue } from "../param.js";
import { repairArgs } from "../repair-args.js";
import { repairLeaves } from "../repair-leaves.js";
import { readYesOrNo } from "../values/replies.js";
import type { Answer, Asked } from "./read-words.js";

/** The call with one answer in it, or undefined if the answer is of no use. */
export async function answerCall(
  call: Call,
  { question, param }: Asked,
  { value, said }: Answer,
  context: CheckContext,
): Promise<Call | undefined> {
  if (question.kind === "confirm") {
    const agreed = typeof value === "string" ? readYesOrNo(value) : value;
    if (agreed === true) return { ...call, confirmed: [...(call.confirmed ?? []), question.id] };
    return agreed === false ? refused(call, said) : undefined;
  }
  const choice = question.choices?.find((one) => one.value === value);
  if (question.kind === "skill") return choice && { ...call, skill: String(choice.value), needsArgs: true };
  if (!param || (value === null && !question.optional && question.guess === undefined)) return undefined;

  // The question's path is into the mended arguments.
  const mended = repairArgs(param.skill, call.args, context.locale);
  if (value === null) return { ...call, args: withValue(mended, param.path, undefined) };
  const given = await usable(value, param, mended, context);
  if (given === undefined) return undefined;
  const matched = said ?? (choice && question.said);
  return {
    ...call,
    args: withValue(mended, param.path, given),
    answers: { ...call.answers, [param.id]: given },
    ...(matched && { resolved: [...(call.resolved ?? []), { param: param.id, said: matched, value: given }] }),
  };
}

/** A reason is the user's own words, so the model's next call can be traced to it. */
function refused(call: Call, reason: string | undefined): Call {
  const message = "The user said no. Nothing ran. Do not try again unless they ask.";
  if (!reason?.trim()) return finishCall(call, cancelled(message));
  return finishCall(
    { ...call, answers: { ...call.answers, "": reason } },
    cancelled(`${message} They said: ${JSON.stringify(reason)}`),
  );
}

/** The answer as the parameter takes it. A name or an ambiguous value goes on, for the next check to ask about. */
async function usable(
  value: Json,
  param: Param,
  others: Call["args"],
  context: CheckContext,
): Promise<Json | undefined> {
  const { skill, path, id, settings } = param;
  if (typeof value === "string" && value.trim() === "") return undefined;
  const { args, doubts } = await repairLeaves(
    skill,
    repairArgs(skill, withValue(others, path, value), context.locale),
    context,
  );
  const isPending = settings.resolve || doubts.some((doubt) => isWithin(doubt.param.id, id));
  const isRefused =
    !isPending && (await findProblems(args, skill)).some((problem) => isWithin(problem.path.join("."), id));
  return isRefused ? undefined : valueAt(args, path);
}
