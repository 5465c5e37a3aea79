import type { AIMessage, ToolCall } from "@langchain/core/messages";
import { roundMessages } from "../turn/round-messages.js";
import type { Progress } from "./progress.js";

/** The round's calls as the transcript shows them. */
export function toolCallsOf({ draft, calls }: Pick<Progress, "draft" | "calls">): ToolCall[] {
  return draft ? ((roundMessages(draft, calls)[0] as AIMessage).tool_calls ?? []) : [];
}
