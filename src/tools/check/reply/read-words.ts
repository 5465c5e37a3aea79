import type { Json } from "../../json.js";
import { allowsType } from "../../schema/json-schema.js";
import type { CheckContext } from "../check-context.js";
import { kindOf, momentFormat } from "../kind-of.js";
import type { Param } from "../param.js";
import type { Question } from "../question.js";
import { findChoices } from "../values/choices.js";
import { isNumeric } from "../values/find-values.js";
import { isSkip, isUnsure, readOpening, readPosition } from "../values/replies.js";
import { fold, HAN, tidy, wordsOf } from "../values/text.js";
import { isFreeText } from "./read-sentence.js";
import { isTitle, readValues, withoutLeadIn } from "./read-values.js";

/** An open question. Only a `value` question has a parameter. */
export interface Asked {
  question: Question;
  param?: Param;
}

/** `null` turns the guess down, and leaves an optional value out. */
export interface Answer {
  value: Json;
  /** The words that a `resolve` matched, or the reason for a refusal. */
  said?: string;
}

export type Answers = Map<Question, Answer>;

const REQUEST =
  /^(?:(?:actually|wait|hey|btw|by the way|instead|first|oh|just|please)[, ]+)*(?:never ?mind|forget|what|who|when|where|why|how|which|can you|could you|tell me|show me|list|say)\b(?! about).* |^(?:帮我|请问|顺便|对了|先).{3}|(?:怎么样|是什么|多少|吗)[?。]?$/i;
const COMMAND =
  /^(?:i need to )?(?!(?:in|on|at|for|to|from|by|with|of|near|until|about|half|quarter|only|maybe|probably|pick|choose|not|all|next|after|before) )([A-Za-z]+) (?:an?|the|my|our|me|us|all) [a-z]/;

/** Whether words that answer nothing are a request of their own. */
function isNewRequest(words: string): boolean {
  const text = tidy(words).trim();
  return !isUnsure(text) && (REQUEST.test(text) || wordsOf(text).length > (HAN.test(text) ? 7 : 4));
}

/** Shares the user's words out among the open questions. Undefined if they change the subject. */
export async function readWords(
  words: string,
  asked: readonly Asked[],
  context: CheckContext,
): Promise<Answers | undefined> {
  const answers: Answers = new Map();
  const { stance, rest: sentence } = readOpening(words);
  if (stance === "cancel") return undefined;
  if (sentence === "" || isSkip(words)) return plainAnswers(stance === "yes", asked);

  const open = asked.filter(({ question }) => question.kind !== "confirm");
  const [first] = open;
  const isProse = first?.param && isFreeText(first.param) && (kindOf(first.param) === "prose" || first.question.secret);
  if (first && isProse && open.length === 1 && first.question.guess === undefined)
    return answers.set(first.question, { value: words.trim() });
  if (isUnsure(sentence)) return answers;
  if ((REQUEST.test(sentence) && !isTitle(sentence)) || isOtherCommand(sentence, asked)) return undefined;

  const picker = open.find(({ question }) => question.choices);
  const picked = picker && (open.length === 1 || picker === first) ? pick(sentence, picker) : undefined;
  if (picker && picked !== undefined) answers.set(picker.question, { value: picked });
  else for (const [question, answer] of await readValues(sentence, open, context)) answers.set(question, answer);

  if (stance) {
    // "Yes, but tomorrow" agrees to nothing unless the rest was understood. No confirmation takes a yes with more to it.
    for (const { question } of asked.filter((one) => !answers.has(one.question))) {
      if (question === asked[0]?.question && open.length === 0 && stance === "no" && !isNewRequest(sentence))
        answers.set(question, { value: false, said: sentence });
      if (question.guess !== undefined && stance === "yes" && answers.size > 0)
        answers.set(question, { value: question.guess });
    }
  }
  // Someone who is shown a list of skills and names none of them wants something else.
  const passesList = first?.question.kind === "skill" && wordsOf(sentence).length > 2;
  return answers.size === 0 && (passesList || isNewRequest(sentence)) ? undefined : answers;
}

/** "Send an email to Bo" is no room, while "book the Maple room" answers a question about booking one. */
function isOtherCommand(sentence: string, asked: readonly Asked[]): boolean {
  const [, verb] = COMMAND.exec(withoutLeadIn(sentence).replace(/^to /i, "")) ?? [];
  return verb !== undefined && !asked.some(({ question }) => wordsOf(question.skill).includes(verb.toLowerCase()));
}

/** A bare yes or no is for one confirmation if that comes first, else for the guesses, else for the first flag. */
function plainAnswers(isYes: boolean, asked: readonly Asked[]): Answers {
  const answers: Answers = new Map();
  if (asked[0]?.question.kind === "confirm") return answers.set(asked[0].question, { value: isYes });
  for (const { question } of asked) {
    if (question.guess !== undefined) answers.set(question, { value: isYes ? question.guess : null });
    else if (question.optional && !isYes) answers.set(question, { value: null });
  }
  const flag = asked.find(({ param }) => param && allowsType(param.schema, "boolean"));
  return answers.size === 0 && flag ? answers.set(flag.question, { value: isYes }) : answers;
}

/** A choice by its value, its label or its place in the list. */
function pick(text: string, { question: { choices = [], kind }, param }: Asked): Json | undefined {
  const named = choices.filter(({ value, label }) => [value, label].some((name) => fold(String(name)) === fold(text)));
  if (named.length === 1) return named[0]?.value;
  // Among numbers, "2" is a number and not a place.
  const position =
    param &&
    isNumeric(param) &&
    /^\d+$/.test(text) &&
    choices.some(({ value }) => Number(value) < 10 && Number.isInteger(value))
      ? undefined
      : readPosition(text);
  if (position !== undefined) return choices[position - 1]?.value;
  if (param && (momentFormat(param) || !param.settings.resolve)) return undefined;
  const said = wordsOf(withoutLeadIn(text)).filter((word) => !["the", "one", "please"].includes(word));
  const partly = choices.filter(
    ({ value, label }) => said.length > 0 && said.every((word) => wordsOf(`${value} ${label}`).includes(word)),
  );
  const [only, ...others] = partly.length > 0 || kind !== "skill" ? partly : findChoices(text, choices);
  return others.length === 0 ? only?.value : undefined;
}
