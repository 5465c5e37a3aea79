import type { Callbacks } from "@langchain/core/callbacks/manager";
import { ChatOpenAI } from "@langchain/openai";

/** The model that the environment names. A local one can take minutes over a long prompt. */
export function modelFromEnvironment(callbacks?: Callbacks, maxTokens = 160): ChatOpenAI {
  const { OPENAI_MODEL, OPENAI_API_KEY, OPENAI_BASE_URL } = process.env;
  if (!OPENAI_MODEL || !(OPENAI_API_KEY || OPENAI_BASE_URL))
    throw new Error("Set OPENAI_MODEL, and OPENAI_API_KEY or OPENAI_BASE_URL.");
  // Hosted reasoning models refuse a temperature, and would spend so few tokens before they reply.
  const local = OPENAI_BASE_URL ? { temperature: 0, maxTokens } : {};
  return new ChatOpenAI({
    model: OPENAI_MODEL,
    apiKey: OPENAI_API_KEY || "none",
    timeout: 1_800_000,
    callbacks,
    ...local,
  });
}
