import type { BaseMessage } from "@langchain/core/messages";

export const REQUEST_ID = "skillgraph_request_id";

/** The id of the turn that a result ends, for `library.feedback`. Undefined while the turn is paused. */
export function requestIdOf(result: {
  messages: readonly Pick<BaseMessage, "response_metadata">[];
}): string | undefined {
  return (result.messages.at(-1)?.response_metadata as Record<string, string> | undefined)?.[REQUEST_ID];
}
