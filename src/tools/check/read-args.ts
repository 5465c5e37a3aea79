import type { JsonObject } from "../json.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-context.js";
import { withoutHidden } from "./hidden.js";
import { kindOf } from "./kind-of.js";
import { type Param, paramAt } from "./param.js";
import type { Resolved } from "./question.js";
import { isFreeText, readSentence } from "./reply/read-sentence.js";
import { BLANK, blank, spanOf, tidy } from "./values/text.js";

const QUOTED = /"([^"]+)"|“([^”]+)”|「([^」]+)」|《([^》]+)》|(?<!\w)'([^']+)'(?!\w)/g;
const LABELLED = /\b(\w+)\s*[=:]\s*(?:"([^"]*)"|([^\s,]+))/g;
/** Words that open a name or a text, and the same for a search. */
const OPENS_TEXT =
  /(?:\b(?:called|named|titled|saying|that says)\b|(?<!\d):(?!\/)|名为|名叫|叫做?|标题[是为]|内容[是为]) ?(.+)/i;
const OPENS_QUERY = [
  /(?:关于|有关|包含|提到)(.+?)(?:的[^的]*)?$/,
  /\b(?:about|regarding|mentioning|containing|matching) (.+)/i,
  /\b(?:search|look|find|query)\b.*? (?:for|on) (.+)/i,
  /(?:\b(?:search|look up|find)\b|搜索|查找|搜)(?:一下)? ?(.+)/i,
];

/**
 * Reads arguments out of a sentence with no model: `name=value` pairs, quoted text, enum values, dates, times,
 * patterns, numbers, names that a `resolve` knows, and a query or a name after words that announce one.
 */
export async function readArgs(
  skill: SkillSpec,
  sentence: string,
  context: CheckContext,
): Promise<{ args: JsonObject; resolved: Resolved[] }> {
  const args: JsonObject = {};
  const resolved: Resolved[] = [];
  const params = Object.keys(withoutHidden(skill, skill.parameters.properties ?? {})).map((name) =>
    paramAt(skill, [name]),
  );
  const open = () => params.filter(({ id }) => !Object.hasOwn(args, id));
  const openTexts = () => open().filter((param) => isFreeText(param) && !param.settings.resolve);
  let rest = tidy(sentence);

  for (const match of rest.matchAll(LABELLED)) {
    const param = open().find(({ id }) => id.toLowerCase() === match[1]?.toLowerCase());
    // After a colon, free text runs to the end of the sentence.
    if (!param || (!match[0].includes("=") && match[3] && openTexts().includes(param))) continue;
    args[param.id] = match[2] ?? match[3] ?? "";
    rest = blank(rest, spanOf(match));
  }
  // Quoted text is taken as it was typed, with its own punctuation.
  for (const [whole, ...groups] of sentence.matchAll(QUOTED)) {
    const [param] = openTexts().sort((a, b) => Number(b.isRequired) - Number(a.isRequired));
    const start = rest.indexOf(tidy(whole));
    if (!param || start === -1) continue;
    args[param.id] = groups.find(Boolean) ?? "";
    rest = blank(rest, { start, end: start + tidy(whole).length });
  }

  const { read, rest: left } = await readSentence(
    rest,
    open().map((param) => ({ param })),
    context,
  );
  for (const [{ param }, { value, rivals, label, said, start, end }] of read) {
    // Ambiguous words go on as they are, and the check asks which was meant.
    args[param.id] = rivals ? rest.slice(start, end) : value;
    if (said) resolved.push({ param: param.id, said: sentence, value, label });
  }
  const required = openTexts().filter(({ isRequired }) => isRequired);
  const [only, ...others] = required.length > 0 ? required : openTexts().filter(isQuery);
  const text = only && others.length === 0 && announced(left, only);
  if (only && text) args[only.id] = text;
  return { args, resolved };
}

const isQuery = (param: Param) => param.skill.effect === "read" && kindOf(param) === "prose";

function announced(text: string, param: Param): string | undefined {
  const openers = isQuery(param) ? [OPENS_TEXT, ...OPENS_QUERY] : [OPENS_TEXT];
  const [words = "", ...after] =
    openers
      .map((opener) => opener.exec(text)?.[1])
      .find(Boolean)
      ?.split(BLANK) ?? [];
  // Another argument follows, and the word that leads to it is no part of this one.
  const own = after.length > 0 ? words.replace(/(?:\b(?:in|for|to|on|at|by|due|with)\b|[\s,])+$/i, "") : words;
  const found = own
    .replace(/(?:[\s,]+please)?[\s.?!。]*$/i, "")
    .replace(/的\p{Script=Han}{2}$/u, "")
    .trim();
  // In "search the documents", the last words name the skill, and nothing to search for.
  const about = `${param.skill.name} ${param.skill.description} the my our all a something`.toLowerCase();
  return found
    .toLowerCase()
    .split(" ")
    .every((word) => about.includes(word.replace(/s$/, "")))
    ? undefined
    : found;
}
