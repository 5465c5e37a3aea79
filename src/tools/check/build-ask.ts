import type { JsonSchema } from "../schema/json-schema.js";
import type { Ask, Question } from "./question.js";

/** The value to interrupt with. Confirmations are repeated in the form that Agent Chat UI draws. */
export function buildAsk(questions: Question[]): Ask {
  const confirms = questions.filter(({ kind }) => kind === "confirm");
  if (confirms.length === 0) return { questions };
  return {
    questions,
    action_requests: confirms.map(({ skill, args = {}, prompt }) => ({ name: skill, args, description: prompt })),
    review_configs: confirms.map(({ skill }) => ({ action_name: skill, allowed_decisions: ["approve", "reject"] })),
  };
}

/** The form that Studio draws. LangGraph would throw on an answer that broke a zod schema, and replay it for ever. */
export function responseSchemaOf(questions: readonly Question[]): JsonSchema {
  const fields = questions.map((question) => [question.id, { title: question.prompt, ...fieldOf(question) }]);
  return {
    type: "object",
    properties: {
      answers: { type: "object", properties: Object.fromEntries(fields) },
      cancel: { type: "boolean", title: "Cancel" },
    },
  };
}

function fieldOf({ kind, choices, schema, secret }: Question): JsonSchema {
  if (kind === "confirm") return { type: "boolean" };
  if (choices) return { enum: choices.map(({ value }) => value) };
  return { type: "string", ...schema, ...(secret && { format: "password" }) };
}
