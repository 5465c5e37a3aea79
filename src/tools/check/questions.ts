import { languageOf } from "../conversation.js";
import type { Json } from "../json.js";
import { optionsOf } from "../schema/json-schema.js";
import type { CheckContext } from "./check-context.js";
import { momentFormat } from "./kind-of.js";
import type { Param } from "./param.js";
import { joinSentences, phrasesFor } from "./phrases.js";
import type { Choice, Question } from "./question.js";
import { wordsOf } from "./values/text.js";

/** Why the user must be asked about a parameter. */
export interface Doubt {
  param: Param;
  reason: "missing" | "madeUp" | "untraced" | "ambiguous" | "notAllowed" | "noMatch" | "manyMatches";
  /** The value as it was sent. */
  said?: Json;
  /** Its name, if it was resolved. */
  label?: string;
  choices?: readonly Choice[];
}

const MOST_CHOICES = 20;
const FIELD_KEYWORDS = ["type", "format", "minimum", "maximum"];

/** Puts a doubt into plain words in the user's language. */
export function questionFor(
  doubt: Doubt,
  { messages, locale, options = {} }: CheckContext,
  isFirst: boolean,
): Question {
  const { param, reason, said, label } = doubt;
  const { question: own, secret } = param.settings;
  const phrases = phrasesFor(options, messages, locale);
  const text = secret ? "…" : String(said);
  const ask =
    (typeof own === "string" ? own : own?.[languageOf(messages, locale)]) ??
    phrases.askValue(nameOf(param), hintFor(param));
  const isGuess = reason === "untraced" && !secret && said !== "";
  const isOptional = !param.isRequired && reason !== "missing";
  const sentences = {
    missing: [ask],
    madeUp: [ask],
    untraced: [ask, isGuess ? phrases.guess(label ?? JSON.stringify(said)) : ""],
    ambiguous: [phrases.ambiguous(text), ask],
    notAllowed: [phrases.notAllowed(text), ask],
    noMatch: [phrases.noMatch(text), ask],
    manyMatches: [phrases.askWhichMatch(text)],
  }[reason];
  // The model may have picked the wrong write, and an answer would run it unseen.
  const purpose = isFirst && param.skill.effect === "write" ? phrases.purpose(param.skill.name) : "";
  const choices = secret ? [] : (doubt.choices ?? optionsOf(param.schema)?.map((value) => ({ value })) ?? []);
  return {
    id: param.id,
    kind: "value",
    skill: param.skill.name,
    param: param.id,
    prompt: joinSentences(purpose, ...sentences, isOptional ? phrases.canSkip : ""),
    ...(param.path.some((step) => step.includes(".")) && { path: param.path }),
    ...(choices.length > 0 && { choices: choices.slice(0, doubt.choices && MOST_CHOICES) }),
    schema: Object.fromEntries(Object.entries(param.schema).filter(([keyword]) => FIELD_KEYWORDS.includes(keyword))),
    ...(isGuess && { guess: said }),
    ...(reason === "manyMatches" && { said: text }),
    ...(isOptional && { optional: true }),
    ...(secret && { secret: true }),
  };
}

/** "email", or "email (2)" inside the second item of a list. */
function nameOf({ name, path }: Param): string {
  const index = path.findLast((step) => /^\d+$/.test(step));
  return index === undefined || index === "0" ? name : `${name} (${Number(index) + 1})`;
}

const FORMAT_ADVICE =
  /\s*[,，(（]?\s*(?:\b(?:in (?:the )?(?:format )?(?:of )?|(?:formatted )?as |format: |e\.g\.,? )|格式[为是：]*\s*)?['"]?(?:yyyy-mm|hh:mm).*$/i;
/** The dot of "e.g. Paris" or "approx. 5" ends nothing. `Intl.Segmenter` breaks at both. */
const SENTENCE_END = /(?<!\b(?:[A-Za-z]\.[A-Za-z]|[Ee][gx]|ie|vs))\.\s+(?![\sa-z\d])|\.\s*$|。|\n/;
const FILLER = ["the", "a", "an", "of", "s", "to", "for"];

/** The description's first sentence, if it tells the user more than the names of the parameter and its skill do. */
function hintFor(param: Param): string | undefined {
  const [sentence = ""] = param.description.split(SENTENCE_END);
  // A day or a time may be answered in any words, so its format is for the model alone.
  const hint = momentFormat(param) ? sentence.replace(FORMAT_ADVICE, "") : sentence;
  const known = new Set([...FILLER, ...wordsOf(param.name), ...wordsOf(param.skill.name)]);
  return wordsOf(hint).some((word) => !known.has(word)) ? hint : undefined;
}
