import type { BaseMessage } from "@langchain/core/messages";
import { type Language, languageOf } from "../conversation.js";
import type { CheckOptions } from "./check-options.js";

/** Everything the package itself says to a user. */
export interface Phrases {
  askValue(param: string, description?: string): string;
  askWhichMatch(text: string): string;
  noMatch(text: string): string;
  askWhichSkill: string;
  confirm(action: string, args: string): string;
  confirmRepeat(action: string, args: string): string;
  outcomeUnknown(action: string): string;
  nothingFits: string;
  cancelled: string;
  failed(message: string): string;
  outOfRounds: string;
}

export const PHRASES: Record<Language, Phrases> = {
  en: {
    askValue: (param, description) => `What ${param} should I use?${description ? ` (${description})` : ""}`,
    askWhichMatch: (text) => `Which one do you mean by "${text}"?`,
    noMatch: (text) => `I could not find "${text}".`,
    askWhichSkill: "Which of these do you mean?",
    confirm: (action, args) => `Run ${action}${args ? ` with ${args}` : ""}? (yes/no)`,
    confirmRepeat: (action, args) => `${action}${args ? ` with ${args}` : ""} was already sent. Run it again? (yes/no)`,
    outcomeUnknown: (action) => `It is not known whether ${action} went through. Check before trying again.`,
    nothingFits: "No skill fits that request.",
    cancelled: "Cancelled. Nothing was changed.",
    failed: (message) => `That did not work: ${message}`,
    outOfRounds: "I stopped before finishing, because this took more steps than one turn allows. Ask me to go on.",
  },
  zh: {
    askValue: (param, description) => `请提供 ${param}${description ? `（${description}）` : ""}。`,
    askWhichMatch: (text) => `“${text}”指的是哪一个？`,
    noMatch: (text) => `没有找到“${text}”。`,
    askWhichSkill: "你指的是哪一项？",
    confirm: (action, args) => `确认执行 ${action}${args ? `（${args}）` : ""}吗？（是/否）`,
    confirmRepeat: (action, args) => `${action}${args ? `（${args}）` : ""}已经发出过一次。要再执行一次吗？（是/否）`,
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
