import { type Call, finishCall } from "../call.js";
import { isObject, toJson } from "../json.js";
import { cancelled } from "../run/outcome.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-context.js";
import { paramAt } from "./param.js";
import { joinSentences, phrasesFor } from "./phrases.js";
import { answerCall } from "./reply/answer-call.js";
import { type Answers, type Asked, readWords } from "./reply/read-words.js";
import { isCancel } from "./values/replies.js";

const MOST_BAD_REPLIES = 3;
/** A longer reply is read as a message of its own. */
const LONGEST_REPLY = 20_000;

export interface ReplyContext extends CheckContext {
  skillNamed(name: string): SkillSpec | undefined;
}

/**
 * Gives each waiting call its share of the user's reply. Undefined means that the reply is a new request.
 * It never throws: a resume that throws is replayed for ever.
 */
export async function applyReply(
  calls: readonly Call[],
  reply: unknown,
  context: ReplyContext,
): Promise<Call[] | undefined> {
  if ((isObject(reply) && reply.cancel === true) || (typeof reply === "string" && isCancel(reply))) {
    return calls.map((call) =>
      call.stage === "done" ? call : finishCall(call, cancelled("The user cancelled. Nothing ran.")),
    );
  }
  if (typeof reply === "string" && reply.length > LONGEST_REPLY) return undefined;
  const asked = calls.map((call) => (call.stage === "ask" ? askedBy(call, context) : []));
  // A resolver or a refinement is the author's code, and may throw.
  const answers = await readReply(reply, asked.flat(), context).catch((): Answers => new Map());
  if (!answers) return undefined;

  const next: Call[] = [];
  for (const [at, call] of calls.entries()) {
    let answered = call;
    for (const one of asked[at] ?? []) {
      const answer = answers.get(one.question);
      if (!answer || answered.stage === "done") continue;
      answered = (await answerCall(answered, one, answer, context).catch(() => undefined)) ?? answered;
    }
    next.push(
      answered === call || answered.stage === "done" ? answered : { ...answered, stage: "check", questions: undefined },
    );
  }
  if (next.some((call, at) => call !== calls[at])) return next;
  return calls.map((call) => (call.stage === "ask" ? afterBadReply(withApology(call, context)) : call));
}

/** Counts a reply that was of no use, and gives the call up after a few. */
export function afterBadReply(call: Call): Call {
  const badReplies = (call.badReplies ?? 0) + 1;
  if (badReplies < MOST_BAD_REPLIES) return { ...call, badReplies };
  return finishCall(call, cancelled("The user gave no usable answer. Nothing ran."));
}

function withApology(call: Call, { options = {}, messages, locale }: ReplyContext): Call {
  const { notUnderstood } = phrasesFor(options, messages, locale);
  const questions = call.questions?.map((question, at) =>
    at > 0 || question.prompt.startsWith(notUnderstood)
      ? question
      : { ...question, prompt: joinSentences(notUnderstood, question.prompt) },
  );
  return { ...call, questions };
}

function askedBy({ skill: name, args, questions = [] }: Call, context: ReplyContext): Asked[] {
  const skill = context.skillNamed(name);
  return questions.map((question) => {
    const path = question.path ?? question.param?.split(".");
    return { question, param: skill && path && paramAt(skill, path, args) };
  });
}

async function readReply(reply: unknown, asked: readonly Asked[], context: CheckContext): Promise<Answers | undefined> {
  if (!isObject(reply)) return readWords(typeof reply === "object" ? "" : String(reply), asked, context);
  const answers: Answers = new Map();
  const given = isObject(reply.answers) ? reply.answers : {};
  for (const one of asked) {
    const value = Object.hasOwn(given, one.question.id) ? given[one.question.id] : undefined;
    if (value === undefined) continue;
    answers.set(one.question, (await readField(value, one, context)) ?? { value: toJson(value) });
  }
  // Decisions go by position, so a list of another length was made for another interrupt.
  const confirms = asked.filter(({ question }) => question.kind === "confirm");
  if (Array.isArray(reply.decisions) && reply.decisions.length === confirms.length) {
    for (const [at, { question }] of confirms.entries()) {
      const { type, message } = isObject(reply.decisions[at]) ? reply.decisions[at] : {};
      if (type === "reject" || (type === "approve" && !answers.has(question))) {
        answers.set(question, { value: type === "approve", said: typeof message === "string" ? message : undefined });
      }
    }
  }
  return answers;
}

/** A form's field is taken as it is, except for a yes or a no to a guess, and the name or number of a choice. */
async function readField(value: unknown, asked: Asked, context: CheckContext) {
  const { question, param } = asked;
  if (question.kind === "confirm" || question.choices?.some((choice) => choice.value === value)) return undefined;
  const isFlag = param?.schema.type === "boolean";
  const isStance = question.guess !== undefined && !isFlag && /^(?:true|false|yes|no|是|否)$/i.test(String(value));
  if (!isStance && !(question.choices && typeof value === "string")) return undefined;
  return (await readWords(String(value), [asked], context))?.get(question);
}
