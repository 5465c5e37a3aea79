import type { BaseMessage } from "@langchain/core/messages";
import { type Language, languageOf } from "../conversation.js";
import type { CheckOptions } from "./check-options.js";
import { HAN } from "./values/text.js";

/** Everything the package itself says to a user. */
export interface Phrases {
  /** Goes before the first question about a write. */
  purpose(action: string): string;
  askValue(param: string, description?: string): string;
  askWhichMatch(text: string): string;
  noMatch(text: string): string;
  /** Follows a question, to show the model's value as a guess. */
  guess(value: string): string;
  /** Follows a question about a value that the call can do without. */
  canSkip: string;
  ambiguous(text: string): string;
  notAllowed(text: string): string;
  /** Goes before a question that is asked again. */
  notUnderstood: string;
  /** With no model, says what a skill's `requires` wants done. */
  needsFirst(steps: string): string;
  askWhichSkill: string;
  confirm(action: string, args: string): string;
  /** Follows a confirmation that a bare yes cannot approve. */
  confirmByNumber(number: number): string;
  confirmRepeat(action: string, args: string): string;
  outcomeUnknown(action: string): string;
  nothingFits: string;
  cancelled: string;
  failed(message: string): string;
  outOfRounds: string;
}

const PHRASES: Record<Language, Phrases> = {
  en: {
    purpose: (action) => `This is for ${action}.`,
    askValue: (param, description) =>
      `${/^(?:to|from|at|by|when|where)$/.test(param) ? `What should "${param}" be?` : `What ${param} should I use?`}${description ? ` (${description})` : ""}`,
    askWhichMatch: (text) => `Which one do you mean by "${text}"?`,
    noMatch: (text) => `I could not find "${text}".`,
    guess: (value) => `My guess is ${value}. Say yes if that is right.`,
    canSkip: 'Say "skip" to leave it out.',
    ambiguous: (text) => `I cannot be sure what "${text}" means.`,
    notAllowed: (text) => `${text} is not allowed here.`,
    notUnderstood: "I could not use that answer.",
    needsFirst: (steps) => `Ask for this first: ${steps}`,
    askWhichSkill: "Which of these do you mean?",
    confirm: (action, args) => `Run ${action}${args ? ` with ${args}` : ""}? (yes/no)`,
    confirmRepeat: (action, args) => `${action}${args ? ` with ${args}` : ""} was already sent. Run it again? (yes/no)`,
    confirmByNumber: (number) => `To agree, reply "yes ${number}".`,
    outcomeUnknown: (action) => `It is not known whether ${action} went through. Check before trying again.`,
    nothingFits: "No skill fits that request.",
    cancelled: "Cancelled. Nothing was changed.",
    failed: (message) => `That did not work: ${message}`,
    outOfRounds: "I stopped before finishing, because this took more steps than one turn allows. Ask me to go on.",
  },
  zh: {
    purpose: (action) => `即将执行 ${action}。`,
    askValue: (param, description = "") =>
      HAN.test(description) ? `请提供：${description}。` : `请提供 ${param}${description && `（${description}）`}。`,
    askWhichMatch: (text) => `“${text}”指的是哪一个？`,
    noMatch: (text) => `没有找到“${text}”。`,
    guess: (value) => `我猜是 ${value}，如果没错请回答“是”。`,
    canSkip: "不需要的话请回答“跳过”。",
    ambiguous: (text) => `我无法确定“${text}”的意思。`,
    notAllowed: (text) => `这里不能使用 ${text}。`,
    notUnderstood: "这个回答无法使用。",
    needsFirst: (steps) => `请先执行：${steps}`,
    askWhichSkill: "你指的是哪一项？",
    confirm: (action, args) => `确认执行 ${action}${args ? `（${args}）` : ""}吗？（是/否）`,
    confirmRepeat: (action, args) => `${action}${args ? `（${args}）` : ""}已经发出过一次。要再执行一次吗？（是/否）`,
    confirmByNumber: (number) => `同意请回复“是 ${number}”。`,
    outcomeUnknown: (action) => `无法确定 ${action} 是否已生效，请先核实再重试。`,
    nothingFits: "没有适合这个请求的技能。",
    cancelled: "已取消，没有做任何更改。",
    failed: (message) => `没有成功：${message}`,
    outOfRounds: "步骤数已达到单轮上限，任务尚未完成。需要的话请让我继续。",
  },
};

/** The phrases in the user's language, with a library's replacements. */
export function phrasesFor(options: object & CheckOptions, messages: readonly BaseMessage[], locale?: string): Phrases {
  const language = languageOf(messages, locale);
  return { ...PHRASES[language], ...options.phrases?.[language] };
}

/** Chinese puts no space between sentences. */
export function joinSentences(...sentences: string[]): string {
  return sentences.filter(Boolean).reduce((text, next) => text + (/^$|[。？！）]$/.test(text) ? "" : " ") + next, "");
}
