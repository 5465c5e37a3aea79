import { isDeepStrictEqual } from "node:util";
import type { ToolMessage } from "@langchain/core/messages";
import { Command, getCurrentTaskInput, isGraphBubbleUp } from "@langchain/langgraph";
import type { ToolCallHandler } from "langchain";
import { type Call, finishCall } from "../../tools/call.js";
import { type JsonObject, toJson } from "../../tools/json.js";
import { failure } from "../../tools/run/outcome.js";
import { newCall } from "../turn/read-calls.js";
import { reviewCalls } from "../turn/review-calls.js";
import { resultMessage } from "../turn/round-messages.js";
import { runCall, taskFor } from "../turn/run-call.js";
import { inOrder } from "./in-order.js";
import { isOurs } from "./is-ours.js";
import type { Steps } from "./progress.js";
import { withEdit } from "./with-edit.js";

type Request = Parameters<ToolCallHandler>[0];

/** Runs one of our calls as it was checked, and passes any other tool on. */
export async function runToolCall(
  steps: Steps,
  request: Request,
  handler: ToolCallHandler,
): Promise<ToolMessage | Command> {
  const { messages, progress, scope } = steps;
  const { id, name, args } = request.toolCall;
  const checked = progress.calls.find((call) => call.id === id);
  if (!checked && !isOurs(name, scope)) return passOn(request, handler);

  // Middleware that ran after our check may have edited the call, or added it.
  const known = checked ?? newCall(name, name, toJson(args) as JsonObject, id);
  const isSettled = checked && (checked.stage === "done" || isDeepStrictEqual(args, checked.args));
  const call = isSettled ? checked : await checkAgain(withEdit(known, args), steps);

  const run = () => runCall(taskFor(call, messages, scope), scope, agentState);
  const finished = call.stage === "run" ? await inOrder(call, progress.calls, scope, run) : call;

  const command = (finished.outcome?.status === "ok" && finished.outcome.command) || {};
  const written = [resultMessage(finished), ...(command.messages ?? [])];
  if (command.toParent) {
    return new Command({
      graph: Command.PARENT,
      goto: command.goto,
      update: { ...command.update, messages: [...messages, ...written] },
    });
  }
  return new Command({
    goto: command.goto,
    update: { ...command.update, messages: written, _skillgraph: { calls: finished } },
  });
}

/** A hook is shown only its own part of the state, and a tool's `ToolRuntime` holds all of it. */
function agentState(): Record<string, unknown> {
  const { _skillgraph, lg_tool_call: _call, ...state } = getCurrentTaskInput<Record<string, unknown>>();
  return state;
}

/**
 * Once any middleware wraps tool calls, an agent lets a tool's exception end the run, unless it is branded as a tool's.
 * The branded copy is still an instance of the original's class, so retry middleware around this one recognises it.
 */
async function passOn(request: Request, handler: ToolCallHandler): Promise<ToolMessage | Command> {
  try {
    return await handler(request);
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    if (isGraphBubbleUp(error) || request.runtime.signal?.aborted || "~brand" in error) throw thrown;
    const { name, message, stack } = error;
    throw Object.create(
      error,
      Object.getOwnPropertyDescriptors({ name, message, stack, "~brand": "ToolInvocationError" }),
    );
  }
}

/** An edited call must still fit the schema, the permissions and any approval. */
async function checkAgain(call: Call, { messages, progress, scope }: Steps): Promise<Call> {
  const [again = call] = (await reviewCalls([{ ...call, stage: "check" }], messages, progress.turn, scope)).calls;
  if (again.stage === "run" || again.stage === "done") return again;
  return finishCall(
    again,
    failure("changed", "The call was changed after it was checked, and did not run. Send it again.", true),
  );
}
