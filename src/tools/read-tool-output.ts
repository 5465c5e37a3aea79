import { AIMessage, type BaseMessageLike, ToolMessage } from "@langchain/core/messages";
import { Command, isCommand } from "@langchain/langgraph";
import { textOf, toMessages } from "./conversation.js";
import { type JsonObject, resultAsJson } from "./json.js";
import type { SkillResult } from "./result/skill-result.js";
import { SkillError } from "./run/skill-error.js";

interface Runtime {
  toolCallId: string;
  state?: Record<string, unknown>;
}

/** Turns whatever a LangChain tool returned into plain JSON. */
export function readToolOutput(output: unknown, runtime: Runtime): SkillResult {
  if (isCommand(output)) return readCommand(output, runtime);
  return ToolMessage.isInstance(output) ? readMessage(output) : { raw: resultAsJson(output) };
}

function readMessage(message: ToolMessage): SkillResult {
  const { content, artifact, status } = message;
  const text = textOf(message);
  if (status === "error") throw new SkillError(text);
  // The MCP adapter gives an empty list where there is no artifact.
  const hasArtifact = artifact != null && !(Array.isArray(artifact) && artifact.length === 0 && content.length > 0);
  const blocks = Array.isArray(content) ? content : [];
  // LangChain takes any list of records that have a `type` for content blocks, and a provider would refuse them.
  const areRecords = !blocks.every(isContentBlock);
  if (!areRecords && blocks.some(({ type }) => type !== "text")) {
    return { raw: resultAsJson(hasArtifact ? artifact : blocks), blocks };
  }
  const shown = areRecords ? resultAsJson(blocks) : text;
  return hasArtifact ? { raw: resultAsJson(artifact), content: shown } : { raw: shown };
}

const BLOCK_TYPE = /^(text|text-plain|image|image_url|audio|video|file|document|media|search_result|input_\w+)$/;
const PAYLOAD_KEYS = ["data", "url", "image_url", "source", "source_type", "fileId", "fileUri", "file_id", "file_data"];

function isContentBlock(block: { type: string }): boolean {
  return BLOCK_TYPE.test(block.type) && [block.type, "text", ...PAYLOAD_KEYS].some((key) => key in block);
}

function readCommand({ update, goto = [], graph }: Command, { toolCallId, state }: Runtime): SkillResult {
  const { messages = [], ...rest } = Array.isArray(update) ? Object.fromEntries(update) : (update ?? {});
  const sent = toMessages([messages].flat() as BaseMessageLike[]);
  const ownAt = sent.findLastIndex((message) => ToolMessage.isInstance(message) && message.tool_call_id === toolCallId);
  const own = sent[ownAt] ?? sent.findLast(ToolMessage.isInstance);
  const targets = [goto].flat();
  const names = targets.filter((target) => typeof target === "string");
  if (names.length < targets.length) {
    throw new SkillError("The tool ran, but its Command holds a Send. Name the node in goto, and use update.");
  }
  // A handoff often repeats the history before its own result, and the thread has that already.
  const known = new Set(Array.isArray(state?.messages) ? state.messages.flatMap(({ id }) => id ?? []) : []);
  const added = sent.filter(
    (message) =>
      ["human", "ai", "system"].includes(message.type) &&
      !known.has(message.id) &&
      !(AIMessage.isInstance(message) && message.tool_calls?.length),
  );
  return {
    ...(own ? readMessage(own as ToolMessage) : { raw: null }),
    command: {
      update: resultAsJson(rest) as JsonObject,
      messages: added.map(({ type, content }) => resultAsJson({ role: type, content })),
      goto: names,
      toParent: graph === Command.PARENT,
    },
  };
}
