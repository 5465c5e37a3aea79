import { type Call, finishCall } from "../call.js";
import { isObject, type Json, type JsonObject, toJson } from "../json.js";
import { cancelled } from "../run/outcome.js";
import { findProblems } from "../schema/find-problems.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-args.js";
import type { Question } from "./question.js";
import { readAnswer, readArgs } from "./read-args.js";
import { readChoice, readYesOrNo } from "./read-value.js";

const MAX_BAD_REPLIES = 3;
const CANCEL = /^(cancel|stop|never ?mind|forget it|取消|算了|不用了)[.!。！]*$/i;

export interface ReplyContext extends CheckContext {
  skillNamed(name: string): SkillSpec | undefined;
}

/** Gives each waiting call its share of the user's reply. It never throws: a thrown resume is replayed for ever. */
export async function applyReply(calls: readonly Call[], reply: unknown, context: ReplyContext): Promise<Call[]> {
  if ((isObject(reply) && reply.cancel === true) || (typeof reply === "string" && CANCEL.test(reply.trim()))) {
    return calls.map((call) =>
      call.stage === "done" ? call : finishCall(call, cancelled("The user cancelled. Nothing ran.")),
    );
  }
  const waiting = calls.filter((call) => call.stage === "ask");
  const updated = new Map<Call, Call>();
  // Words cannot say which call they are for, so they go to the first, and the others ask again.
  for (const call of isObject(reply) ? waiting : waiting.slice(0, 1)) {
    const answers = isObject(reply)
      ? isObject(reply.answers)
        ? reply.answers
        : {}
      : await splitWords(call, String(reply), context);
    updated.set(call, await answerCall(call, answers, context));
  }
  return calls.map((call) => updated.get(call) ?? call);
}

async function splitWords(
  { skill: name, questions = [] }: Call,
  words: string,
  context: ReplyContext,
): Promise<Record<string, unknown>> {
  const skill = context.skillNamed(name);
  const params = questions.flatMap(({ param }) => param ?? []);
  const read =
    skill && params.length > 1 ? await readArgs(skill, words, context, params).catch(() => ({}) as JsonObject) : {};
  const answered = questions.filter(({ param }) => param && Object.hasOwn(read, param));
  if (answered.length > 0) return Object.fromEntries(answered.map(({ id, param = "" }) => [id, read[param]]));
  return { [questions[0]?.id ?? ""]: words };
}

async function answerCall(call: Call, answers: Record<string, unknown>, context: ReplyContext): Promise<Call> {
  let next = call;
  for (const question of call.questions ?? []) {
    if (answers[question.id] === undefined || next.stage === "done") continue;
    next = (await answerQuestion(next, question, toJson(answers[question.id]), context)) ?? next;
  }
  if (next.stage === "done") return next;
  if (next !== call) return { ...next, stage: "check", questions: undefined, badReplies: 0 };
  const badReplies = (call.badReplies ?? 0) + 1;
  return badReplies < MAX_BAD_REPLIES
    ? { ...call, badReplies }
    : finishCall(call, cancelled("The user gave no usable answer. Nothing ran."));
}

async function answerQuestion(
  call: Call,
  question: Question,
  answer: Json,
  context: ReplyContext,
): Promise<Call | undefined> {
  if (question.kind === "confirm") {
    const agreed = typeof answer === "string" ? readYesOrNo(answer) : answer;
    if (agreed === true) return { ...call, confirmed: [...(call.confirmed ?? []), question.id] };
    return agreed === false ? finishCall(call, cancelled("The user said no. Nothing ran.")) : undefined;
  }
  const picked = pickChoice(question, answer);
  if (question.kind === "skill")
    return typeof picked === "string" ? { ...call, skill: picked, needsArgs: true } : undefined;

  const skill = context.skillNamed(call.skill);
  const { param } = question;
  if (!skill || !param) return undefined;
  const value = picked ?? (typeof answer === "string" ? await readAnswer(skill, param, answer, context) : answer);
  if (value === undefined) return undefined;
  const path = skill.parameters.properties?.[param] ? [param] : param.split(".");
  const args = withValue(call.args, path, value) as JsonObject;
  const isRefused =
    !skill.params?.[param]?.resolve &&
    (await findProblems(args, skill)).some((problem) => problem.path.join(".") === param);
  return isRefused ? undefined : { ...call, args };
}

/** A choice by its value, its number in the list, or its name in a sentence. */
function pickChoice({ choices = [] }: Question, answer: Json): Json | undefined {
  const exact = choices.find(({ value }) => String(value) === String(answer));
  return (exact ?? choices[Number(answer) - 1] ?? readChoice(String(answer), choices))?.value;
}

function withValue(container: Json | undefined, [key, ...deeper]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  if (Array.isArray(container)) return container.with(Number(key), withValue(container[Number(key)], deeper, value));
  const object = isObject(container) ? container : {};
  return { ...object, [key]: withValue(object[key], deeper, value) };
}
