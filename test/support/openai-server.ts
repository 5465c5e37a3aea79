import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { ChatOpenAI, type ChatOpenAIFields } from "@langchain/openai";

export interface ChatRequest {
  messages: {
    role: string;
    content: string | null;
    name?: string;
    tool_call_id?: string;
    tool_calls?: { id: string; function: { name: string; arguments: string } }[];
  }[];
  tools?: { function: { name: string; description: string; parameters: Record<string, unknown> } }[];
  stream?: boolean;
}

/** `args` given as a string is sent as it is, so that it can be malformed. */
export type ScriptedCall = { call: string; args?: object | string; id?: string };
export type Step = string | ScriptedCall | ScriptedCall[] | { httpStatus: number };
export type Responder = (request: ChatRequest) => Step | Promise<Step>;

const NAME = /^[A-Za-z0-9_-]{1,64}$/;

/** What OpenAI would refuse the request for, if anything. */
function violation({ messages, tools }: ChatRequest, mostTools: number): string | undefined {
  const names = tools?.map((tool) => tool.function.name) ?? [];
  if (tools && (names.length === 0 || names.length > mostTools)) return `tools must hold 1 to ${mostTools} entries`;
  if (new Set(names).size < names.length) return "tool names must be unique";
  if (tools?.some((tool) => tool.function.parameters.type !== "object")) return "parameters must be an object schema";
  let unanswered = new Set<string>();
  for (const { role, name, tool_call_id = "", tool_calls = [] } of messages) {
    names.push(...tool_calls.map((call) => call.function.name), ...(name ? [name] : []));
    if (role === "tool") {
      if (!unanswered.delete(tool_call_id)) return `the result for ${tool_call_id} follows no call`;
    } else if (unanswered.size > 0) break;
    else unanswered = new Set(tool_calls.map(({ id }) => id));
  }
  if (unanswered.size > 0) return `calls without a result: ${[...unanswered]}`;
  const bad = names.find((name) => !NAME.test(name));
  return bad === undefined ? undefined : `invalid name: ${bad}`;
}

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
}

function answer(response: ServerResponse, step: Step, id: string, stream: boolean): void {
  if (typeof step === "object" && "httpStatus" in step) {
    send(response, step.httpStatus, { error: { message: "The model is unavailable." } });
    return;
  }
  const content = typeof step === "string" ? step : "";
  // As some providers do, ids start again in every reply.
  const calls = (typeof step === "string" ? [] : [step].flat()).map(({ call, args = {}, id }, index) => ({
    index,
    id: id ?? `call_${index}`,
    type: "function",
    function: { name: call, arguments: typeof args === "string" ? args : JSON.stringify(args) },
  }));
  const tool_calls = calls.length > 0 ? calls : undefined;
  const finish_reason = tool_calls ? "tool_calls" : "stop";
  if (!stream) {
    const usage = { prompt_tokens: 10, completion_tokens: 5, total_tokens: 15 };
    send(response, 200, {
      id,
      usage,
      choices: [{ index: 0, finish_reason, message: { role: "assistant", content, tool_calls } }],
    });
    return;
  }
  response.writeHead(200, { "content-type": "text/event-stream" });
  const deltas = tool_calls ? [{ tool_calls }] : content.split(/(?<= )/).map((word) => ({ content: word }));
  const choices = [
    ...deltas.map((delta) => ({ delta: { role: "assistant", ...delta } })),
    { delta: {}, finish_reason },
  ];
  for (const choice of choices)
    response.write(`data: ${JSON.stringify({ id, choices: [{ index: 0, ...choice }] })}\n\n`);
  response.end("data: [DONE]\n\n");
}

/** A loopback chat completions server that enforces OpenAI's rules and replies as told. */
export async function startOpenAiServer(respond: Responder, { mostTools = 128 } = {}) {
  let count = 0;
  const server = createServer(async (incoming, response) => {
    const request = (await json(incoming)) as ChatRequest;
    try {
      const broken = violation(request, mostTools);
      if (broken) throw new Error(broken);
      answer(response, await respond(request), `chatcmpl-${port}-${++count}`, request.stream ?? false);
    } catch (error) {
      send(response, 400, { error: { message: (error as Error).message } });
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}/v1`;
  return {
    url,
    model: (fields: ChatOpenAIFields = {}) =>
      new ChatOpenAI({ model: "scripted", apiKey: "none", maxRetries: 0, ...fields, configuration: { baseURL: url } }),
    close: () => new Promise((closed) => server.close(closed).closeAllConnections()),
  };
}
