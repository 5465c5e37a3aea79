import { AIMessage, RemoveMessage, ToolMessage } from "@langchain/core/messages";
import { task } from "@langchain/langgraph";
import { finishCall } from "../../tools/call.js";
import { cancelled } from "../../tools/run/outcome.js";
import { askUser } from "../nodes/ask-user.js";
import { withCalls } from "../turn/with-calls.js";
import { validateWithGateways } from "../validate-with-gateways.js";
import { openTurn } from "./open-turn.js";
import { Steps } from "./progress.js";
import { toolCallsOf } from "./tool-calls-of.js";
import { withEdit } from "./with-edit.js";

/** Checks the model's calls and asks the user what is open, before any tool runs, the agent's own included. */
export async function checkRound(steps: Steps) {
  const message = steps.messages.findLast(AIMessage.isInstance);
  if (!message || !steps.progress.draft) return undefined;
  if (!steps.progress.isContinued) adoptDecisions(steps, message);

  const isAsking = () => steps.progress.calls.some(({ stage }) => stage === "ask");
  // A resumed hook starts again from its first line. As a task, each review is recalled and not done again.
  const review = task("skillgraph.review", async () => {
    await steps.run(validateWithGateways, "checkMs");
    return steps.progress;
  });

  for (steps.progress = await review(); isAsking(); steps.progress = await review()) {
    const added = await steps.run(askUser, "checkMs");
    if (steps.progress.draft) continue;
    const messages = [new RemoveMessage({ id: message.id ?? "" }), ...added];
    // With no checkpointer the turn ends on the question.
    if (added.at(-1)?.type !== "human") return { _skillgraph: steps.progress, messages };
    // The answer changed the subject, so it opens a turn of its own.
    const transcript = [...steps.messages.filter((other) => other !== message), ...added];
    return {
      messages,
      ...(await openTurn(new Steps(transcript, steps.progress, steps.scope))),
      jumpTo: "model" as const,
    };
  }

  const checked = toolCallsOf(steps.progress);
  const toolCalls = (message.tool_calls ?? []).map((call) => checked.find(({ id }) => id === call.id) ?? call);
  return { _skillgraph: { ...steps.progress, isContinued: false }, messages: [withCalls(message, toolCalls)] };
}

/** Middleware that ran before this hook may have edited a call, answered it or dropped it. */
function adoptDecisions({ progress, messages }: Steps, { tool_calls = [] }: AIMessage): void {
  progress.calls = progress.calls.map((call) => {
    const current = tool_calls.find(({ id }) => id === call.id);
    const isAnswered = messages.some((message) => ToolMessage.isInstance(message) && message.tool_call_id === call.id);
    if (!current || isAnswered) return finishCall(call, cancelled("Other middleware answered this call."));
    return withEdit(call, current.args);
  });
}
