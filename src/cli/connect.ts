import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { InputError } from "../eval/input-error.js";
import { localEmbeddings } from "../retrievers/index.js";
import { importOptional } from "../tools/import-optional.js";

const OPENAI = /^openai:/;
const MODEL_TIMEOUT_MS = 120_000;

export async function connectEmbeddings(given: string | EmbeddingsInterface): Promise<EmbeddingsInterface> {
  if (typeof given !== "string") return given;
  if (!OPENAI.test(given)) return localEmbeddings(given === "local" ? {} : { model: given });
  const { client, server } = await openAi("--embeddings openai:MODEL");
  return new client.OpenAIEmbeddings({ ...server, model: given.replace(OPENAI, "") });
}

export async function connectModel(given: string | BaseChatModel, maxRetries: number): Promise<BaseChatModel> {
  if (typeof given !== "string") return given;
  const { client, server } = await openAi("--model");
  return new client.ChatOpenAI({ ...server, model: given.replace(OPENAI, ""), maxRetries, timeout: MODEL_TIMEOUT_MS });
}

export function nameOfModel(given: string | BaseChatModel): string {
  if (typeof given === "string") return given;
  return "model" in given && typeof given.model === "string" ? given.model : given.getName();
}

async function openAi(neededBy: string) {
  const { OPENAI_API_KEY, OPENAI_BASE_URL } = process.env;
  if (!OPENAI_API_KEY && !OPENAI_BASE_URL) {
    throw new InputError(`${neededBy} needs OPENAI_API_KEY, or OPENAI_BASE_URL for a compatible server.`);
  }
  const client = await importOptional("@langchain/openai", neededBy, () => import("@langchain/openai"));
  // Local servers take any key, but the client insists on one.
  return {
    client,
    server: { apiKey: OPENAI_API_KEY || "none", configuration: { baseURL: OPENAI_BASE_URL || undefined } },
  };
}
