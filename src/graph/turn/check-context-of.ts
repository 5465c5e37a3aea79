import type { BaseMessage } from "@langchain/core/messages";
import type { CheckContext } from "../../tools/check/check-context.js";
import type { Scope } from "./scope.js";

/** What this turn's arguments are read and traced against. */
export function checkContextOf(
  messages: readonly BaseMessage[],
  { caller, now, systemPrompt, config }: Scope,
): CheckContext {
  // Under a server the context's `user` is only the client's claim. The caller holds the real one.
  const context = [systemPrompt, { ...config.context, user: undefined }];
  return { ...caller, messages, now: now ?? new Date(), context };
}
