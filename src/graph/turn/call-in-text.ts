import { randomUUID } from "node:crypto";
import type { AIMessage, AIMessageFields, BaseMessage } from "@langchain/core/messages";
import { z } from "zod/v4";
import type { Call } from "../../tools/call.js";
import { textOf } from "../../tools/conversation.js";
import type { Scope } from "./scope.js";
import type { Turn } from "./turn.js";
import { sinceRequest } from "./turn-history.js";
import { withCalls } from "./with-calls.js";

const ID_PREFIX = "text_call_";
const WRAPPER = /^(?:<\w+>|```(?:json)?)|(?:<\/\w+>|```)$/g;
const args = z.record(z.string(), z.unknown());
const writtenCall = z.union([
  z.strictObject({ name: z.string(), arguments: args }),
  z.strictObject({ name: z.string(), parameters: args }),
]);

/**
 * Small models often write a call as their whole reply, which would show the user JSON and do nothing. The user may
 * also have asked to see that JSON, so a write is confirmed first, and a skill that this turn has called is left alone.
 */
export function withCallInText(
  reply: AIMessage,
  messages: readonly BaseMessage[],
  turn: Turn,
  { library }: Scope,
): AIMessage {
  const call = reply.tool_calls?.length || reply.invalid_tool_calls?.length ? undefined : readCall(textOf(reply));
  const skill = call && library.registry.fromAlias(call.name);
  if (!call || !skill || !turn.offered?.includes(skill.name)) return reply;
  if (sinceRequest(messages).some(({ name }) => name === call.name)) return reply;
  return withCalls({ ...(reply as AIMessageFields), content: "" }, [
    { ...call, id: ID_PREFIX + randomUUID().slice(0, 8) },
  ]);
}

/** The id carries this, because it is all of a call that every host keeps. */
export const wasInText = ({ id }: Call) => id.startsWith(ID_PREFIX);

function readCall(text: string) {
  const json = text.trim().replace(WRAPPER, "").trim();
  // Nearly every reply is prose, and a thrown error is slow.
  if (!json.startsWith("{")) return undefined;
  try {
    const call = writtenCall.parse(JSON.parse(json));
    return { name: call.name, args: "arguments" in call ? call.arguments : call.parameters };
  } catch {
    return undefined;
  }
}
