import { randomUUID } from "node:crypto";
import { AIMessage, type AIMessageFields, type BaseMessage, ToolMessage } from "@langchain/core/messages";
import { Command } from "@langchain/langgraph";
import type { ModelRequest, WrapModelCallHandler } from "langchain";
import { finishCall } from "../../tools/call.js";
import { leavesOf } from "../../tools/check/param.js";
import { exactly } from "../../tools/check/trace/match-text.js";
import { Passage } from "../../tools/check/trace/passage.js";
import { cancelled } from "../../tools/run/outcome.js";
import { acceptReply } from "../nodes/bind-tools.js";
import { retrieveSkills } from "../nodes/retrieve-skills.js";
import type { SkillState } from "../state.js";
import { prepareRound, withinRounds } from "../turn/ask-model.js";
import { withCallInText } from "../turn/call-in-text.js";
import { readCalls } from "../turn/read-calls.js";
import type { Scope } from "../turn/scope.js";
import { lateResults } from "../turn/unknown-outcomes.js";
import { withCalls } from "../turn/with-calls.js";
import { isOurs } from "./is-ours.js";
import type { Steps } from "./progress.js";
import { toolCallsOf } from "./tool-calls-of.js";

/** Calls the agent's model with the offered skills beside the agent's own tools. */
export async function callModel(
  steps: Steps,
  request: ModelRequest,
  handler: WrapModelCallHandler,
): Promise<AIMessage | Command> {
  const { draft, isContinued } = steps.progress;
  // The user's message answered a question, so that round goes on as it stood.
  if (draft && isContinued)
    return withCalls({ ...(draft.data as AIMessageFields), id: randomUUID() }, toolCallsOf(steps.progress));
  if (draft) await closeRound(steps);

  const late = await lateResults(steps.messages, steps.scope);
  const upToDate = (messages: BaseMessage[]) => messages.map((old) => late.find(({ id }) => id === old.id) ?? old);
  steps.messages = upToDate(steps.messages);

  let response: AIMessage | undefined;
  await steps.run(async (state, scope) => {
    const { tools, instructions } = await prepareRound(state.messages, state.turn, scope);
    response = await handler({
      ...request,
      messages: upToDate(request.messages),
      // A tool that is both the agent's and the library's is the library's, or hiding it would not hide it.
      tools: [
        ...request.tools.filter((tool) => !isOurs(tool.name as string | undefined, scope)),
        ...(tools as unknown as ModelRequest["tools"]),
      ],
      systemMessage: request.systemMessage.concat(request.systemMessage.text ? `\n\n${instructions}` : instructions),
    });
    // A structured response comes as a bundle of messages, and ends the run.
    return AIMessage.isInstance(response) ? takeReply(response, state, scope) : {};
  }, "modelMs");
  if (!AIMessage.isInstance(response)) return response as unknown as AIMessage;
  const _skillgraph = { ...steps.progress, promptValues: valuesIn(request.systemMessage.text, steps) };
  return new Command({ update: { _skillgraph, ...(late.length > 0 && { messages: late }) } });
}

function valuesIn(systemPrompt: string, { progress, scope }: Steps): string[] {
  const prompt = new Passage(() => systemPrompt, "host", {});
  return progress.calls
    .flatMap(({ skill, args }) => {
      const spec = scope.library.get(skill);
      return spec ? leavesOf(spec, args).map(({ value }) => String(value)) : [];
    })
    .filter((value) => exactly(value)(prompt));
}

async function closeRound(steps: Steps): Promise<void> {
  const declined = cancelled("Other middleware answered this call.");
  steps.progress.calls = steps.progress.calls.map((call) =>
    call.stage === "done" ? call : finishCall(call, declined),
  );
  // The results are in the agent's transcript already, so of summarize's work only the count is left.
  await steps.run(({ turn }) => ({ draft: null, turn: { ...turn, round: turn.round + 1 } }), "checkMs");
  await steps.run(retrieveSkills, "routingMs");
}

/** The agent keeps the message that the model returned, so our changes are made to it in place. */
function takeReply(reply: AIMessage, state: SkillState, scope: Scope) {
  scope.countTokens?.(reply);
  const become = (changed: AIMessage) => (changed === reply ? reply : Object.assign(reply, changed));
  become(withCallInText(reply, state.messages, state.turn, scope));
  const wanted = [...(reply.tool_calls ?? []), ...(reply.invalid_tool_calls ?? [])];
  if (wanted.some(({ name }) => isOurs(name, scope))) become(withinRounds(reply, state.messages, state.turn, scope));

  const freshId = idRenewer(state.messages);
  const calls = readCalls(reply, scope).map((call) => ({ ...call, id: freshId(call.id) }));
  const ours = calls.filter(({ tool }) => isOurs(tool, scope));
  // Another tool's malformed call is the agent's to deal with, as it was before.
  const sound = calls.filter((call) => ours.includes(call) || call.stage !== "done");
  const toolCalls = sound.map(({ id, tool, args }) => ({ id, name: tool, args }));
  if (sound.length > 0) become(withCalls(reply, toolCalls));
  if (sound.length > 0 && ours.length === 0) return { calls: [] };

  return acceptReply(state, reply, ours, scope);
}

/** An agent skips a call whose id any earlier result has, and some providers start every reply at `call_0`. */
function idRenewer(messages: readonly BaseMessage[]): (id: string) => string {
  const used = new Set(messages.flatMap((message) => (ToolMessage.isInstance(message) ? message.tool_call_id : [])));
  return (id) => (used.has(id) ? `call_${randomUUID().slice(0, 8)}` : id);
}
