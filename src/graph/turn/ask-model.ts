import type { ToolDefinition } from "@langchain/core/language_models/base";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { AIMessage, type BaseMessage } from "@langchain/core/messages";
import type { RunnableConfig } from "@langchain/core/runnables";
import { PHRASES } from "../../tools/check/phrases.js";
import { languageOf, textOf } from "../../tools/conversation.js";
import { findSkillsTool, readResultTool } from "./built-in-tools.js";
import { noteOf } from "./note.js";
import { buildPrompt, instructions } from "./prompt.js";
import type { Scope } from "./scope.js";
import { definitionOf } from "./tool-definitions.js";
import type { Turn } from "./turn.js";

const DEFAULT_MAX_ROUNDS = 20;
const LAST_WORD = "No more tool calls are allowed in this turn. Tell the user what is done and what is not.";

/** The tools and instructions for one round. */
export async function prepareRound(messages: readonly BaseMessage[], turn: Turn, scope: Scope) {
  const available = await scope.library.list({ user: scope.caller.user });
  const skills = (turn.offered ?? []).flatMap((name) => available.find((skill) => skill.name === name) ?? []);
  const tools = skills.map(definitionOf);
  if (skills.length < available.length) tools.push(findSkillsTool);
  if (messages.some((message) => noteOf(message).ref)) tools.push(readResultTool);
  // The tools stay bound even then, because Bedrock refuses a history of calls without them.
  const isLast = turn.round >= (scope.maxRounds ?? DEFAULT_MAX_ROUNDS);
  return { tools, isLast, instructions: instructions(skills, scope) + (isLast ? `\n${LAST_WORD}` : "") };
}

/** The model's next message. Past the round budget it is a reply, whatever the model wanted. */
export async function askModel(
  model: BaseChatModel,
  messages: readonly BaseMessage[],
  turn: Turn,
  scope: Scope,
): Promise<AIMessage> {
  const round = await prepareRound(messages, turn, scope);
  const reply = await invokeWithTools(
    model,
    round.tools,
    buildPrompt(messages, round.instructions, scope),
    scope.config,
  );
  if (!round.isLast || !(reply.tool_calls?.length || reply.invalid_tool_calls?.length)) return reply;
  const stopped = PHRASES[languageOf(messages, scope.caller.locale)].outOfRounds;
  return new AIMessage({ content: `${textOf(reply)}\n\n${stopped}`.trim(), usage_metadata: reply.usage_metadata });
}

/** A model call made on the way to the reply. It stays out of the `messages` stream. */
export function askQuietly(
  model: BaseChatModel,
  tools: ToolDefinition[],
  prompt: BaseMessage[],
  { config }: Scope,
): Promise<AIMessage> {
  return invokeWithTools(model, tools, prompt, { ...config, tags: [...(config.tags ?? []), "nostream"] });
}

function invokeWithTools(
  model: BaseChatModel,
  tools: ToolDefinition[],
  prompt: BaseMessage[],
  config: RunnableConfig,
): Promise<AIMessage> {
  return (tools.length > 0 && model.bindTools ? model.bindTools(tools) : model).invoke(prompt, config);
}
