import type { AIMessage, BaseMessage, ToolMessage } from "@langchain/core/messages";
import { aliasOf } from "../alias.js";
import { textOf } from "../conversation.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckMemory, Question } from "./question.js";

const MOST_REFUSED_ROUNDS = 3;
const REFUSAL = /"type":"(?:invalid_arguments|invalid_json|missing_prerequisite|unknown_skill|limit)"/;

/** The part of the graph's note on a message that checking reads. */
interface Note extends CheckMemory {
  skill?: string;
  paused?: { calls?: { questions?: Question[] }[] };
}

export function noteOn({ response_metadata }: BaseMessage): Note {
  return (response_metadata as { skillgraph?: Note } | undefined)?.skillgraph ?? {};
}

/** Other people's tools often report a failure in their text alone. */
export function isSuccess(message: BaseMessage): boolean {
  if (message.type !== "tool" || (message as ToolMessage).status === "error") return false;
  return (
    noteOn(message).skill !== undefined ||
    !/^\s*(?:\w*(?:error|exception)(?::| \w+ing\b)|\{\s*"(?:error"\s*:\s*["{t]|status"\s*:\s*"error"))/i.test(
      textOf(message),
    )
  );
}

/** The call that each result answers. Providers reuse ids, so it is the nearest one before it. */
export function callsOfResults(messages: readonly BaseMessage[]) {
  const answered = new Map<BaseMessage, NonNullable<AIMessage["tool_calls"]>>();
  let calls: AIMessage["tool_calls"] = [];
  for (const message of messages) {
    if ((message as AIMessage).tool_calls?.length) calls = (message as AIMessage).tool_calls;
    if (message.type !== "tool" || !calls) continue;
    const own = calls.filter(({ id }) => id === (message as ToolMessage).tool_call_id);
    answered.set(message, own.length > 0 ? own : calls);
  }
  return answered;
}

/** The skills in `requires` that have not yet succeeded in these messages. */
export function unmetRequirements({ requires = [] }: SkillSpec, messages: readonly BaseMessage[]): string[] {
  if (requires.length === 0) return [];
  const succeeded = new Set<string | undefined>();
  for (const [result, calls] of callsOfResults(messages)) {
    if (isSuccess(result))
      succeeded.add(noteOn(result).skill ?? result.name ?? (calls.length === 1 ? calls[0]?.name : ""));
  }
  return requires.filter((name) => !succeeded.has(name) && !succeeded.has(aliasOf(name)));
}

/** Whether the model has spent its tries: its last few rounds were all sent back for it to mend. */
export function isOutOfTries(messages: readonly BaseMessage[], roundsAhead = 0): boolean {
  let rounds = roundsAhead;
  for (let at = messages.length - 1; at >= 0; at--) {
    const message = messages[at] as BaseMessage;
    if (message.type === "ai") rounds++;
    else if (isSuccess(message) || message.type !== "tool") break;
    else if (!REFUSAL.test(textOf(message))) break;
  }
  return rounds >= MOST_REFUSED_ROUNDS;
}
