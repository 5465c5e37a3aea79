import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage, BaseMessage } from "@langchain/core/messages";
import { isOutOfTries } from "../../tools/check/results.js";
import { textOf } from "../../tools/conversation.js";
import { findSkillsTool, readResultTool } from "./built-in-tools.js";
import { withCallInText } from "./call-in-text.js";
import { noteOf } from "./note.js";
import { phrasesOf } from "./phrases-of.js";
import { buildPrompt, instructions } from "./prompt.js";
import type { Scope } from "./scope.js";
import { definitionOf } from "./tool-definitions.js";
import type { Turn } from "./turn.js";
import { withCalls } from "./with-calls.js";

const DEFAULT_MAX_ROUNDS = 20;
const LAST_WORD = "No more tool calls are allowed in this turn. Tell the user what is done and what is not.";

const isLastRound = (messages: readonly BaseMessage[], turn: Turn, { maxRounds = DEFAULT_MAX_ROUNDS }: Scope) =>
  turn.round >= maxRounds || isOutOfTries(messages);

/** The tools and instructions for one round. */
export async function prepareRound(messages: readonly BaseMessage[], turn: Turn, scope: Scope) {
  const { user } = scope.caller;
  const skills = await scope.library.list({ user, among: turn.offered ?? [] });
  const available = await scope.library.list({ user, limit: skills.length + 1 });
  const tools = skills.map(definitionOf);
  if (skills.length < available.length) tools.push(findSkillsTool);
  if (messages.some((message) => noteOf(message).ref)) tools.push(readResultTool);
  // The tools stay bound in the last round too, because Bedrock refuses a history of calls without them.
  return {
    tools,
    instructions: instructions(skills, scope) + (isLastRound(messages, turn, scope) ? `\n${LAST_WORD}` : ""),
  };
}

/** The model's next message. */
export async function askModel(
  model: BaseChatModel,
  messages: readonly BaseMessage[],
  turn: Turn,
  scope: Scope,
): Promise<AIMessage> {
  const round = await prepareRound(messages, turn, scope);
  const reply = await invokeWithTools(model, round.tools, buildPrompt(messages, round.instructions, scope), scope);
  return withinRounds(withCallInText(reply, messages, turn, scope), messages, turn, scope);
}

/** Past the round budget the model's message is a reply, whatever it wanted. */
export function withinRounds(reply: AIMessage, messages: readonly BaseMessage[], turn: Turn, scope: Scope): AIMessage {
  if (!isLastRound(messages, turn, scope) || !(reply.tool_calls?.length || reply.invalid_tool_calls?.length))
    return reply;
  const content = `${textOf(reply)}\n\n${phrasesOf(messages, scope).outOfRounds}`.trim();
  return withCalls({ id: reply.id, content, usage_metadata: reply.usage_metadata }, []);
}

/** A model call made on the way to the reply. It stays out of the `messages` stream. */
export function askQuietly(
  model: BaseChatModel,
  tools: ToolDefinition[],
  prompt: BaseMessage[],
  scope: Scope,
): Promise<AIMessage> {
  const config = { ...scope.config, tags: [...(scope.config.tags ?? []), "nostream"] };
  return invokeWithTools(model, tools, prompt, { ...scope, config });
}

async function invokeWithTools(
  model: BaseChatModel,
  tools: ToolDefinition[],
  prompt: BaseMessage[],
  scope: Scope,
): Promise<AIMessage> {
  const reply = await withTools(model, tools).invoke(prompt, scope.config);
  scope.countTokens?.(reply);
  return reply;
}

type Bound = Pick<ReturnType<NonNullable<BaseChatModel["bindTools"]>>, "invoke">;
const lastBound = new WeakMap<BaseChatModel, { tools: ToolDefinition[]; bound: Bound }>();

/** Binding copies a model and builds its client anew, and a turn's rounds mostly bind the same tools. */
function withTools(model: BaseChatModel, tools: ToolDefinition[]): Bound {
  const last = lastBound.get(model);
  if (last?.tools.length === tools.length && last.tools.every((tool, at) => tool === tools[at])) return last.bound;
  const bound = tools.length > 0 && model.bindTools ? model.bindTools(tools) : model;
  lastBound.set(model, { tools, bound });
  return bound;
}
