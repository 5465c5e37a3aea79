import type { Json } from "../../json.js";
import { allowsType } from "../../schema/json-schema.js";
import type { CheckContext } from "../check-context.js";
import { kindOf } from "../kind-of.js";
import type { Param } from "../param.js";
import { isNumeric } from "../values/find-values.js";
import { findNumbers } from "../values/numbers.js";
import { readYesOrNo } from "../values/replies.js";
import { BLANK, blank, escapeRegExp, HAN, spanOf, wordsOf } from "../values/text.js";
import { isFreeText, readSentence } from "./read-sentence.js";
import type { Answers, Asked } from "./read-words.js";

const LEAD_IN =
  /^(?:(?:and|oh|well|actually|maybe|please|just|let'?s|i(?:'d| would)? (?:want|like|mean|meant|prefer|think|guess)|(?:it|that)(?:'s| is| should be)|(?:how|what) about|make (?:it|that)|go with|use|take|try)[ ,]+|(?:那就?|就|我想|我要|请)(?:用|选|订)|改成|换成|就是|[用选订是就](?=[ a-z]|.+吧$))+/i;
const TRAILER =
  / (?:would be|will be|is|sounds) (?:fine|good|great|ok|okay|perfect)$| (?:works|will do)(?: for me)?$|就[行好]$|就可以$/;
const FILLER =
  /^(?:(?:and|on|at|in|for|from|to|by|the|with|please|thanks|people|persons?|[的在从到和吧了个人位])\s*)*$/i;
const EDGES = /^(?:(?:and|in|at|for|to) )+|(?:\s(?:and|on|at|in|for|from|please|thanks)|[\s,.!?。吧的在])+$/g;
/** Words that show a sentence, where a name was wanted. */
const CHATTER =
  /\bI\b|\b(?:is|are|was|be|would|should|will|can|not|me|you|we|it|that|whichever|any|same)\b|[我你]|哪|什么/;

/** "Take Five" is a name, word for word. */
export const isTitle = (text: string) => /^(?!Use )[A-Z]\S*(?: [A-Z][^\s?]*)+$/.test(text);

export const withoutLeadIn = (text: string) => (isTitle(text) ? text : text.replace(LEAD_IN, ""));

/** Reads the values that can be recognised, and gives the words that are left to the questions that take any text. */
export async function readValues(sentence: string, open: readonly Asked[], context: CheckContext): Promise<Answers> {
  const answers: Answers = new Map();
  const slots = open.flatMap(({ question, param }) => (param ? [{ question, param, choices: question.choices }] : []));
  const unanswered = () => slots.filter(({ question }) => !answers.has(question));
  let text = sentence;
  // The 3 of "Room 3" is no answer to how many.
  for (const { question, param } of slots.some((slot) => isNumeric(slot.param)) ? slots : []) {
    const numbered = isFreeText(param) && new RegExp(`\\b${nounOf(param)} \\d+\\w*`, "i").exec(text);
    if (!numbered) continue;
    answers.set(question, { value: numbered[0] });
    text = blank(text, spanOf(numbered));
  }

  const { read, rest } = await readSentence(text, unanswered(), context);
  for (const [{ question }, { value, rivals, said, start, end }] of read) {
    answers.set(question, { value: rivals ? sentence.slice(start, end) : value, said });
  }

  const left = unanswered().filter(
    ({ param }) => isFreeText(param) || allowsType(param.schema, "array") || param.settings.resolve,
  );
  const parts = rest
    .split(new RegExp(left.length > 1 ? `${BLANK}+|[,;、]| and ` : `${BLANK}+`))
    .map((part) => part.replace(/^[\s,;、]+|[\s,;、]+$/g, ""))
    .filter((part) => !FILLER.test(part.replace(EDGES, "")));
  // With more parts than questions, or a number that could not be placed, no part is sure to be a name.
  const holdsNumber = unanswered().some(({ param }) => isNumeric(param)) && findNumbers(rest).length > 1;
  if (parts.length > left.length || holdsNumber) return answers;
  for (const [at, part] of parts.entries()) {
    const labelled = left.find(({ param, question }) => !answers.has(question) && labelOf(param).test(part));
    const slot = labelled ?? left.slice(at).find(({ question }) => !answers.has(question));
    const value = slot && asValue(part, slot.param);
    if (slot && value !== undefined) answers.set(slot.question, { value });
  }
  return answers;
}

const nounOf = ({ name }: Param) => escapeRegExp(name.replace(/ (?:id|name)$/, ""));

const labelOf = (param: Param) =>
  new RegExp(`^(?:the |my )?${nounOf(param)}(?: id| name)?(?: is | should be |: ?|= ?)`, "i");

function asValue(part: string, param: Param): Json | undefined {
  const [, quoted] = /^["“](.+)["”]$/.exec(part) ?? [];
  if (quoted) return quoted;
  const noun = nounOf(param);
  const isOwnVerb = (word: string) => word !== noun && wordsOf(param.skill.name).includes(word.toLowerCase());
  const text = withoutLeadIn(part.replace(labelOf(param), ""))
    .replace(EDGES, "")
    .replace(TRAILER, "")
    .replace(/^([a-z]+|[A-Z][a-z]+(?= the )) /, (opening, word) => (isOwnVerb(word) ? "" : opening))
    .replace(new RegExp(`^[Tt]he (.+) (?:${noun}|one)$`), "$1");
  if (text === "" || readYesOrNo(text) !== undefined) return undefined;
  if (allowsType(param.schema, "array")) return text.split(/\s*(?:[,;、]| and |和)\s*/).filter(Boolean);
  if (kindOf(param) === "prose" || isTitle(text)) return text;
  return !CHATTER.test(text) && wordsOf(text).length <= (HAN.test(text) ? 20 : 7) ? text : undefined;
}
