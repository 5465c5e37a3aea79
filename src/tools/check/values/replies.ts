import { findNumbers } from "./numbers.js";
import { tidy } from "./text.js";

const YES =
  "y|yes|yeah|yep|yup|ok|okay|sure|true|correct|right|exactly|confirm(?:ed)?|approved?|agreed|go ahead|proceed|do it|please do|alright|all right|fine|great|perfect|good|(?:that|it|this)(?:'s| is| sounds| looks| seems| would be| will be) (?:right|correct|fine|good|great|perfect|ok|okay|it)|you(?:'re| are) (?:right|correct)|you got it|absolutely|definitely|indeed|(?:sounds|looks) (?:good|great|fine|right)|(?:that|it) (?:works|will work|will do)|是的?|好的?|对的?|行|嗯|没错|没问题|确认|确定|可以|同意|就这样|就这个";
const NO =
  "n|no|nope|nah|false|wrong|reject(?:ed)?|deny|don'?t(?: do it)?|do not|否|不是|不对|不要|不用|不行|不可以|不同意|拒绝|不";
const CANCEL = "cancel(?: it| that)?|stop|abort|never ?mind|forget (?:it|that|about it)|取消|算了|不用了|不要了";
const POLITE = "please|thanks|thank you|(?:for|to|with|by) me|吧|啊|呀|了|谢谢";
const BREAK = "[\\s,.!。;、]";

const only = (words: string) => new RegExp(`^(?:${words})(?:${BREAK}*(?:${words}|${POLITE})){0,4}${BREAK}*$`, "i");
const opening = (words: string) => new RegExp(`^(?:${words})[吧啊呀]?(?:${BREAK}+|$)`, "i");
const [ONLY_YES, ONLY_NO, ONLY_CANCEL] = [only(YES), only(NO), only(`(?:(?:no|please|actually),? )?(?:${CANCEL})`)];
const [OPENS_YES, OPENS_NO, OPENS_CANCEL] = [opening(YES), opening(NO), opening(CANCEL)];
const RESERVATION =
  /\b(?:but|instead|except|however|rather|wait|actually|not|don'?t|change|make it)\b|但|不过|改|换|不要|别/i;

/** A plain yes or no, with nothing else said. */
export function readYesOrNo(words: string): boolean | undefined {
  const text = tidy(words).trim();
  if (ONLY_YES.test(text)) return true;
  return ONLY_NO.test(text) ? false : undefined;
}

export const isCancel = (words: string) => ONLY_CANCEL.test(tidy(words).trim());

export const isUnsure = (words: string) =>
  /^(?:(?:i )?(?:do ?n'?t|do not) (?:know|care|remember)|(?:i'?m )?not sure|no idea|dunno|idk|whatever|any|h+m+|u+[hm]+|what|huh|我?不(?:知道|清楚|确定)|随便)?[\s\p{P}]*$/iu.test(
    tidy(words).trim(),
  );

export const isSkip = (words: string) =>
  /^(?:skip(?: it)?|none|leave it (?:out|empty|blank)|跳过|不填|无|没有)[.!。]*$/i.test(tidy(words).trim());

/** Splits "Yes, and at 3pm" or "No, Cedar" into its stance and the rest. */
export function readOpening(words: string): { stance?: "yes" | "no" | "cancel"; rest: string } {
  const text = tidy(words).trim();
  if (ONLY_YES.test(text)) return { stance: "yes", rest: "" };
  if (ONLY_NO.test(text)) return { stance: "no", rest: "" };
  for (const [stance, pattern] of [
    ["cancel", OPENS_CANCEL],
    ["yes", OPENS_YES],
    ["no", OPENS_NO],
  ] as const) {
    const opener = pattern.exec(text)?.[0];
    // "Great Hall" is a room. Only the plainest words open a reply with no comma after them.
    if (opener && /[,.!。;]|^(?:yes|yeah|yep|ok|okay|sure|nope) /i.test(opener))
      return { stance, rest: text.slice(opener.length) };
  }
  return { rest: text };
}

/** Whether a reply agrees to what was proposed, with no reservation. */
export function agrees(words: string): boolean {
  const { stance, rest } = readOpening(words.replace(/ (?:for|to|with|by) me\b/i, ""));
  return stance === "yes" && !RESERVATION.test(rest);
}

/** The place in a list that a reply such as "2", "the second one" or "第二个" points to, counted from 1. */
export function readPosition(words: string): number | undefined {
  const text = tidy(words).trim();
  const [number, ...others] = findNumbers(text.replace(/(?<=\S) one\b/i, "    "));
  if (!number || others.length > 0) return undefined;
  const around = `${text.slice(0, number.start)} ${text.slice(number.end)}`;
  const filler = /^(?:\b(?:the|st|nd|rd|th|one|option|number|no|please|take|use)\b|[\s.,!#。第个项选就要吧])*$/i;
  return filler.test(around) ? number.value : undefined;
}
