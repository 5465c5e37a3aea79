import {
  type BaseMessage,
  type BaseMessageLike,
  coerceMessageLikeToMessage,
  HumanMessage,
  isBaseMessage,
} from "@langchain/core/messages";

/** One request, or the messages so far with the request last. */
export type Conversation = string | readonly BaseMessageLike[];

export function toMessages(conversation: Conversation): BaseMessage[] {
  if (typeof conversation === "string") return [new HumanMessage(conversation)];
  return conversation.map((message) => {
    if (isBaseMessage(message)) return message;
    // Logs and datasets often hold a tool's result without the id that LangChain insists on.
    const isBareResult = typeof message === "object" && "role" in message && message.role === "tool";
    return coerceMessageLikeToMessage(isBareResult ? { tool_call_id: "", ...message } : message);
  });
}

/** The words of a message, whether its content is a string or blocks. */
export function textOf({ content }: BaseMessage): string {
  if (typeof content === "string") return content;
  return content
    .flatMap((block) => (block.type === "text" && typeof block.text === "string" ? [block.text] : []))
    .join("\n");
}

export function lastRequest(messages: readonly BaseMessage[]): string {
  const request = messages.findLast((message) => message.type === "human");
  return request ? textOf(request) : "";
}

export type Language = "en" | "zh";

/** The user's own words decide; a bare id or number says nothing, so earlier words and then the locale do. */
export function languageOf(messages: readonly BaseMessage[], locale?: string): Language {
  for (let at = messages.length - 1; at >= 0; at--) {
    const message = messages[at];
    if (message?.type !== "human") continue;
    const text = textOf(message);
    const hanCharacters = text.match(/\p{Script=Han}/gu)?.length ?? 0;
    const words = text.match(/[a-z]{2,}/gi)?.length ?? 0;
    if (hanCharacters > words) return "zh";
    if (words > 1) return "en";
  }
  return locale?.toLowerCase().startsWith("zh") ? "zh" : "en";
}
