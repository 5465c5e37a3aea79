import { ChatOpenAI } from "@langchain/openai";
import { defineSkill, SkillError } from "skillgraph";
import { z } from "zod";

const orders = new Map([["A-1042", { id: "A-1042", total: 30, status: "shipped" }]]);

function findOrder({ orderId }: { orderId: string }) {
  const order = orders.get(orderId);
  if (!order) throw new SkillError("There is no such order.", { type: "not_found" });
  return order;
}

export const orderSkills = [
  defineSkill({
    name: "order-get",
    description: "Shows an order's status and total.",
    effect: "read",
    schema: z.object({ orderId: z.string() }),
    run: findOrder,
  }),
  defineSkill({
    name: "order-refund",
    description: "Refunds an order.",
    effect: "write",
    approval: true,
    schema: z.object({ orderId: z.string() }),
    run: (args) => Object.assign(findOrder(args), { status: "refunded" }),
    summarize: (order) => `Refunded ${order.total} for ${order.id}.`,
  }),
];

// Reads OPENAI_API_KEY, and OPENAI_BASE_URL for any compatible server.
export const model = new ChatOpenAI({ model: process.env.OPENAI_MODEL ?? "gpt-4.1-mini" });
