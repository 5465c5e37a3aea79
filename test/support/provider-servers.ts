import { once } from "node:events";
import { createServer } from "node:http";
import { createServer as createHttp2Server } from "node:http2";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { BedrockRuntimeClient } from "@aws-sdk/client-bedrock-runtime";
import { ChatAnthropic } from "@langchain/anthropic";
import { ChatBedrockConverse } from "@langchain/aws";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { ChatGoogleGenerativeAI } from "@langchain/google-genai";
import { ChatOpenAI } from "@langchain/openai";
import { onTestFinished } from "vitest";

// biome-ignore lint/suspicious/noExplicitAny: these are other parties' wire formats, read loosely on purpose
type Wire = any;

/** A request, in one shape for all providers. */
export interface Seen {
  tools: { name: string; description: string; schema: Wire }[];
  calls: { id?: string; name: string; args: unknown }[];
  resultIds: (string | undefined)[];
  body: string;
}

export type Answer = { name: string; args: object } | string;

interface Provider {
  http2?: boolean;
  client(url: string): BaseChatModel;
  read(body: Wire): Omit<Seen, "body">;
  write(answer: Answer): object;
}

const AWS = { region: "us-east-1", credentials: { accessKeyId: "none", secretAccessKey: "none" } };
const ofType = (items: Wire[], type: string) => items.filter((item) => item.type === type);
const openAi = (url: string, useResponsesApi: boolean) =>
  new ChatOpenAI({ model: "m", apiKey: "none", maxRetries: 0, useResponsesApi, configuration: { baseURL: url } });

export const PROVIDERS: Record<string, Provider> = {
  "OpenAI chat": {
    client: (url) => openAi(url, false),
    read: ({ tools, messages }) => ({
      tools: tools.map(({ function: { parameters, ...tool } }: Wire) => ({ ...tool, schema: parameters })),
      calls: messages
        .flatMap((message: Wire) => message.tool_calls ?? [])
        .map((call: Wire) => ({ id: call.id, name: call.function.name, args: JSON.parse(call.function.arguments) })),
      resultIds: messages.flatMap((message: Wire) => message.tool_call_id ?? []),
    }),
    write: (answer) => ({
      choices: [
        {
          message:
            typeof answer === "string"
              ? { role: "assistant", content: answer }
              : {
                  role: "assistant",
                  content: null,
                  tool_calls: [
                    {
                      id: "c1",
                      type: "function",
                      function: { name: answer.name, arguments: JSON.stringify(answer.args) },
                    },
                  ],
                },
        },
      ],
    }),
  },
  "OpenAI responses": {
    client: (url) => openAi(url, true),
    read: ({ tools, input }) => ({
      tools: tools.map(({ parameters, ...tool }: Wire) => ({ ...tool, schema: parameters })),
      calls: ofType(input, "function_call").map((call) => ({
        id: call.call_id,
        name: call.name,
        args: JSON.parse(call.arguments),
      })),
      resultIds: ofType(input, "function_call_output").map((result) => result.call_id),
    }),
    write: (answer) => ({
      id: `resp_${typeof answer}`,
      object: "response",
      output:
        typeof answer === "string"
          ? [
              {
                type: "message",
                id: "msg_1",
                role: "assistant",
                content: [{ type: "output_text", text: answer, annotations: [] }],
              },
            ]
          : [
              { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "SIGNED" },
              {
                type: "function_call",
                id: "fc_1",
                call_id: "c1",
                name: answer.name,
                arguments: JSON.stringify(answer.args),
              },
            ],
    }),
  },
  Anthropic: {
    client: (anthropicApiUrl) =>
      new ChatAnthropic({ model: "claude-sonnet-4-5", apiKey: "none", maxRetries: 0, anthropicApiUrl }),
    read: ({ tools, messages }) => {
      const blocks = messages.flatMap((message: Wire) => message.content);
      return {
        tools: tools.map(({ input_schema, ...tool }: Wire) => ({ ...tool, schema: input_schema })),
        calls: ofType(blocks, "tool_use").map(({ id, name, input }) => ({ id, name, args: input })),
        resultIds: ofType(blocks, "tool_result").map((result) => result.tool_use_id),
      };
    },
    write: (answer) => ({
      id: `msg_${typeof answer}`,
      role: "assistant",
      usage: { input_tokens: 1, output_tokens: 1 },
      content:
        typeof answer === "string"
          ? [{ type: "text", text: answer }]
          : [
              { type: "thinking", thinking: "Hm.", signature: "SIGNED" },
              { type: "tool_use", id: "c1", name: answer.name, input: answer.args },
            ],
    }),
  },
  Gemini: {
    client: (baseUrl) =>
      new ChatGoogleGenerativeAI({ model: "gemini-2.5-flash", apiKey: "none", maxRetries: 0, baseUrl }),
    read: ({ tools, contents }) => {
      const parts = contents.flatMap((content: Wire) => content.parts);
      return {
        tools: tools[0].functionDeclarations.map(({ parameters, ...tool }: Wire) => ({ ...tool, schema: parameters })),
        calls: parts.flatMap((part: Wire) => part.functionCall ?? []),
        resultIds: parts.filter((part: Wire) => part.functionResponse).map((part: Wire) => part.functionResponse.id),
      };
    },
    write: (answer) => ({
      candidates: [
        {
          finishReason: "STOP",
          content: {
            role: "model",
            parts: [
              typeof answer === "string" ? { text: answer } : { functionCall: answer, thoughtSignature: "SIGNED" },
            ],
          },
        },
      ],
    }),
  },
  Bedrock: {
    http2: true,
    client: (endpoint) =>
      new ChatBedrockConverse({
        model: "anthropic.claude-sonnet-4-5",
        ...AWS,
        // The wrapper overwrites an endpoint given in clientOptions, so only a client of our own stays on loopback.
        client: new BedrockRuntimeClient({ ...AWS, endpoint, maxAttempts: 1, defaultsMode: "standard" }),
      }),
    read: ({ toolConfig, messages }) => {
      const blocks = messages.flatMap((message: Wire) => message.content);
      return {
        tools: toolConfig.tools.map(({ toolSpec }: Wire) => ({ ...toolSpec, schema: toolSpec.inputSchema.json })),
        calls: blocks.flatMap(({ toolUse }: Wire) =>
          toolUse ? { id: toolUse.toolUseId, name: toolUse.name, args: toolUse.input } : [],
        ),
        resultIds: blocks.flatMap(({ toolResult }: Wire) => toolResult?.toolUseId ?? []),
      };
    },
    write: (answer) => ({
      output: {
        message: {
          role: "assistant",
          content:
            typeof answer === "string"
              ? [{ text: answer }]
              : [
                  { reasoningContent: { reasoningText: { text: "Hm.", signature: "SIGNED" } } },
                  { toolUse: { toolUseId: "c1", name: answer.name, input: answer.args } },
                ],
        },
      },
    }),
  },
};

/** A provider's real client, talking to a loopback server in that provider's wire format. */
export async function providerModel(provider: Provider, respond: (request: Seen) => Answer) {
  const requests: Seen[] = [];
  const server = provider.http2 ? createHttp2Server() : createServer();
  server.on("request", async (incoming, response) => {
    const body = await json(incoming);
    const request = { ...provider.read(body), body: JSON.stringify(body) };
    requests.push(request);
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify(provider.write(respond(request))));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  return { requests, model: provider.client(`http://127.0.0.1:${(server.address() as AddressInfo).port}`) };
}

const GEMINI_KEYWORDS =
  "type description properties required items enum anyOf minimum maximum minLength maxLength minItems maxItems pattern default".split(
    " ",
  );

/** What any of the providers would refuse in a tool's schema. */
export function schemaViolations(schema: Wire, path = "#"): string[] {
  const keys = Object.keys(schema.properties ?? {});
  const rules: [boolean, string][] = [
    [path === "#" && (schema.type !== "object" || "anyOf" in schema), "the top must be a plain object"],
    [
      Object.keys(schema).some((keyword) => !GEMINI_KEYWORDS.includes(keyword)),
      `unknown keyword among ${Object.keys(schema)}`,
    ],
    [Array.isArray(schema.type), "type is a list"],
    [schema.type === "array" && !schema.items, "a list has no items"],
    [
      schema.enum?.some((choice: unknown) => typeof choice !== "string" || choice === ""),
      "an enum holds other than text",
    ],
    [keys.some((key) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(key)), "a property's name is not allowed"],
    [schema.required?.some((key: string) => !keys.includes(key)), "a required property is not defined"],
  ];
  const children = Object.entries({
    ...schema.properties,
    ...schema.anyOf,
    ...(schema.items && { items: schema.items }),
  });
  return [
    ...rules.flatMap(([broken, why]) => (broken ? `${path}: ${why}` : [])),
    ...children.flatMap(([key, child]) => schemaViolations(child, `${path}/${key}`)),
  ];
}
