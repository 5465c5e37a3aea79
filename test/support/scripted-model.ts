import { onTestFinished } from "vitest";
import { type ChatRequest, type Responder, type Step, startOpenAiServer } from "./openai-server.js";

export type Script = (Step | Responder)[];

/** A real ChatOpenAI whose loopback server replies with each step in turn, and the requests it received. */
export async function scriptedModel(script: Script) {
  const requests: ChatRequest[] = [];
  const server = await startOpenAiServer((request) => {
    const step = script[requests.push(request) - 1];
    if (step === undefined)
      throw new Error(
        `The script has no step ${requests.length}. Last message: ${JSON.stringify(request.messages.at(-1))}`,
      );
    return typeof step === "function" ? step(request) : step;
  });
  onTestFinished(async () => void (await server.close()));
  return { model: server.model(), url: server.url, requests };
}

export const toolNames = (request: ChatRequest | undefined) => request?.tools?.map((tool) => tool.function.name) ?? [];
export const lastContent = (request: ChatRequest | undefined) => request?.messages.at(-1)?.content ?? "";
