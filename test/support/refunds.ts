import { type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { defineSkill, type SkillContext, type SkillSettings } from "skillgraph";
import { z } from "zod";

/** A write skill that pays first and then does `after`, and what it has paid. */
export function refunds(settings: SkillSettings = {}, after: (context: SkillContext) => unknown = () => "Refunded.") {
  const paid: string[] = [];
  const keys: string[] = [];
  const skill = defineSkill({
    name: "refund",
    description: "Refunds an order.",
    schema: z.object({ order: z.string() }),
    ...settings,
    run({ order }, context) {
      paid.push(order);
      keys.push(context.idempotencyKey);
      return after(context);
    },
  });
  return { skill, paid, keys };
}

export const refund = (order = "A1") => ({ call: "refund", args: { order } });
export const hang = () => new Promise<never>(() => {});
export const throwing = (error: unknown) => () => Promise.reject(error);
export const httpError = (status: number, headers = {}) => Object.assign(new Error("Refused."), { status, headers });

/** Each tool result: its text, or the failure that the model read. */
export function resultsOf({ messages }: { messages: BaseMessage[] }) {
  return messages
    .filter(ToolMessage.isInstance)
    .map(({ status, text }) => (status === "error" ? JSON.parse(text) : text));
}
