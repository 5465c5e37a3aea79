import type { Json } from "../json.js";
import { allowsType, optionsOf } from "../schema/json-schema.js";
import type { Source } from "./argument-settings.js";
import type { Param } from "./param.js";
import { wordsOf } from "./values/text.js";

/** What sort of value a parameter holds. It decides whether the value is traced, and how closely it must match. */
export type Kind = "identifier" | "amount" | "date" | "recipient" | "choice" | "name" | "flag" | "prose";

const endsWith = (words: string) => new RegExp(`(?:^| |(?=\\p{Script=Han}))(?:${words})(?:e?s)?(?: list| \\d+)?$`, "u");
const IDENTIFIER = endsWith(
  "id|uid|uuid|guid|identifier|sku|isbn|iban|arn|sha|hash|token|password|passcode|pin|(?:api|access|secret|issue|license) key|(?:account|order|card|phone|ticket|invoice|tracking|serial|flight|booking|case|reference|confirmation|policy|issue|pull|pr|room) (?:number|no|num|code|ref)|(?:coupon|promo|zip|postal|product|verification) code|phone|编号|单号|账号",
);
const DESCRIBED_IDENTIFIER = /^[^.,;(，。]{0,40}(?:\b(?:id|identifier)\b|标识|编号)/i;
const RECIPIENT = endsWith(
  "cc|bcc|recipient|receiver|payee|beneficiary|assignee|attendee|invitee|owner|user|username|contact|person|(?:recipient|receiver|user|contact|customer|first|last|full) name|e ?mail(?: address)?|收件人|收款人",
);
const PROSE = endsWith(
  "body|message|msg|text|content|query|q|search|search term|search string|keyword|question|prompt|description|desc|summary|note|comment|reason|remark|memo|subject|caption|instruction|feedback|explanation|detail|answer|reply|thought|html|markdown|sql|script|command|cmd|expression|formula|equation|function|func|regex|snippet|内容|正文|备注|描述|关键词",
);
/** With no list to choose from, sorting a request into a class is wording too. */
const CLASS = endsWith("category|categorie|genre|cuisine|style|mood|theme|tag");
const LISTS_CHOICES = /['"].+['"].*['"]|such as|e\.g\.|one of|候选|可选|如/i;
const HEADING = endsWith("title|topic|label|headline|heading|agenda|purpose|标题|主题");
const MAKES_SOMETHING =
  /\b(?:create|add|new|post|write|draft|send|open|file|schedule|book|set|update|make|generate|save)\b|创建|新建/;
const DATE_NAME = /\b(?:date|day|time|datetime|timestamp|deadline|due|when|since|until|starts?|ends?)\b|日期|时间/;
const DATE_VALUE = /^(?:\d{4}[-/.年]\d\d?(?:[-/.月]|$)|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?:\d\d)/;
const NUMBER_VALUE = /^-?(?:0|[1-9]\d{0,8})(?:\.\d+)?$/;
const CODE_VALUE = /^(?!utf|iso|sha)[a-z]+(?:[-_#]\d+|\d{3,})[\w-]*$|^[\da-f]{8}-[\da-f-]{27}$/i;
const WORDS_IN_A_NAME = { latin: 9, chinese: 24 };

/** The value refines the answer where the schema says little: "room_3" is an identifier under any name. */
export function kindOf(param: Param, value?: Json): Kind {
  const { name, schema, description, settings } = param;
  const text = typeof value === "string" ? value : "";
  const options = optionsOf(schema);
  if (typeof value === "boolean" || allowsType(schema, "boolean")) return "flag";
  if (options?.every((option) => /^(?:true|false|yes|no|是|否|dontcare)$/i.test(String(option)))) return "flag";
  if (settings.resolve) return "identifier";
  if (options) return typeof value === "number" || NUMBER_VALUE.test(text) ? "amount" : "choice";
  if (IDENTIFIER.test(name) || schema.format === "uuid") return "identifier";
  // Version 1.10 is not 1.1.
  if (/\bversion$/.test(name) && /\d\.\d/.test(text)) return "identifier";
  if (momentFormat(param)) return "date";
  if (typeof value === "number" || allowsType(schema, "number") || allowsType(schema, "integer")) {
    return DESCRIBED_IDENTIFIER.test(description) ? "identifier" : "amount";
  }
  if (schema.format === "email" || RECIPIENT.test(name)) return "recipient";
  if (isProse(param)) return "prose";
  if (DATE_VALUE.test(text) || (DATE_NAME.test(name) && /\d/.test(text) && !NUMBER_VALUE.test(text))) return "date";
  if (/^\S+@\S+$/.test(text)) return "recipient";
  if (DESCRIBED_IDENTIFIER.test(description) || CODE_VALUE.test(text) || /\\d|0-9/.test(schema.pattern ?? ""))
    return "identifier";
  if (NUMBER_VALUE.test(text)) return "amount";
  if (/^(?:\w+:\/\/|[~.]?\/)\S+$|^\+?\d[\d -]{6,}$/.test(text)) return "identifier";
  const longest = /\p{Script=Han}/u.test(text) ? WORDS_IN_A_NAME.chinese : WORDS_IN_A_NAME.latin;
  return wordsOf(text).length > longest && !isPlace(param) && !/\b(?:name|title)$/.test(name) ? "prose" : "name";
}

function isProse({ name, description, skill }: Param): boolean {
  if (name === "code") return /\b(?:source|snippet|execute|run|python|javascript)\b|代码片段/i.test(description);
  // The title of a new task is the model's to word. The title of a film to rent is not.
  return (
    PROSE.test(name) ||
    (CLASS.test(name) && !LISTS_CHOICES.test(description)) ||
    (HEADING.test(name) && MAKES_SOMETHING.test(wordsOf(skill.name).join(" ")))
  );
}

export function isPlace({ name, description }: Param): boolean {
  return /\b(?:city|town|location|address|destination|place|area|region|venue)\b|地址|城市|地点/i.test(
    `${name} ${description}`,
  );
}

/** Where a value must come from: the author's setting, else the default for its kind. */
export function sourceOf(param: Param, kind: Kind): Source {
  if (param.settings.source) return param.settings.source;
  if (kind === "identifier") return "conversation";
  const isCritical = param.skill.effect === "write" && kind !== "prose" && kind !== "flag";
  return isCritical ? "conversation" : "model";
}

const FORMATS = [
  "yyyy-MM-dd",
  "HH:mm",
  "HH:mm:ss",
  "yyyy-MM-dd'T'HH:mm:ssZZ",
  "yyyy-MM-dd'T'HH:mm:ss'Z'",
  "yyyy-MM-dd'T'HH:mm:ss",
  "yyyy-MM-dd HH:mm:ss",
  "yyyy-MM-dd HH:mm",
];
const SAMPLES = [
  "2031-03-25",
  "16:30",
  "16:30:00",
  "2031-03-25T16:30:00+08:00",
  "2031-03-25T16:30:00Z",
  "2031-03-25T16:30:00",
  "2031-03-25 16:30:00",
  "2031-03-25 16:30",
];
const BY_FORMAT: Record<string, string> = {
  date: "yyyy-MM-dd",
  time: "HH:mm:ssZZ",
  "date-time": "yyyy-MM-dd'T'HH:mm:ssZZ",
};

/** How a parameter writes a date or a time, as a luxon format. Undefined if it is not known to hold one. */
export function momentFormat({ schema: { format, pattern, type }, description }: Param): string | undefined {
  if (pattern) {
    const test = new RegExp(pattern, "u");
    const fitting = !test.test("1630") && FORMATS[SAMPLES.findIndex((sample) => test.test(sample))];
    if (fitting) return fitting;
  }
  if (format) return BY_FORMAT[format];
  if (pattern || (type && !allowsType({ type }, "string"))) return undefined;
  const [only, ...others] = description.match(/yyyy-mm-dd(?:[ T]hh:mm(?::ss)?)?|hh:mm(?::ss)?/gi) ?? [];
  // A range, a zone or a 12-hour clock is more than the bare format says.
  if (!only || others.length > 0 || /range|\b[AP]M\b|ssZ|范围/i.test(description)) return undefined;
  return only.toLowerCase().replace("-mm-", "-MM-").replace("hh", "HH").replace("t", "'T'");
}
