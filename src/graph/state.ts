import type { BaseMessage, StoredMessage } from "@langchain/core/messages";
import { type Messages, MessagesZodMeta } from "@langchain/langgraph";
import { registry } from "@langchain/langgraph/zod";
import { z } from "zod/v4";
import type { Call } from "../tools/call.js";
import type { Turn } from "./turn/turn.js";

export interface SkillState {
  messages: BaseMessage[];
  turn: Turn;
  /**
   * The model's message for the round in progress. It joins `messages` together with its results, so the
   * transcript never holds an unanswered call, and the largest channel is written once a round.
   */
  draft?: StoredMessage | null;
  calls: Call[];
}

/** For `calls`, a list replaces the round and a single call updates itself, which lets calls finish in parallel. */
export type SkillUpdate = Partial<Omit<SkillState, "messages" | "calls">> & {
  messages?: Messages;
  calls?: Call[] | Call;
};

export function mergeCalls(calls: Call[], update: Call[] | Call): Call[] {
  return Array.isArray(update) ? update : calls.map((call) => (call.key === update.key ? update : call));
}

// Studio draws its forms only when state and context are both zod objects, with messages declared this way.
const messages = z.array(z.any()).register(registry, MessagesZodMeta as never);

/** Input and output are the messages alone, so a client cannot hand in calls that look checked. */
export const messagesSchema = z.object({ messages });

export const stateSchema = z.object({
  messages,
  turn: z.any(),
  draft: z.any().optional(),
  trace: z.any().optional(),
  calls: z
    .array(z.any())
    .register(registry, { reducer: { fn: mergeCalls, schema: z.any() }, default: () => [] } as never),
});

export const contextSchema = z.looseObject({
  user: z
    .object({ id: z.string(), roles: z.array(z.string()).readonly().optional() })
    .optional()
    .describe("In process only. A server uses its authenticated user."),
  timeZone: z.string().optional().describe("An IANA name, such as Asia/Shanghai."),
  locale: z.string().optional().describe("A BCP 47 tag, such as zh-CN."),
});
