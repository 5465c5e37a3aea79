import { RemoveMessage } from "@langchain/core/messages";
import { REMOVE_ALL_MESSAGES } from "@langchain/langgraph";
import { finishCall } from "../../tools/call.js";
import { cancelled } from "../../tools/run/outcome.js";
import { classifyDomain } from "../nodes/classify-domain.js";
import { retrieveSkills } from "../nodes/retrieve-skills.js";
import { checkMessageSize } from "../turn/check-message-size.js";
import { closeDanglingCalls } from "../turn/close-dangling-calls.js";
import { resultMessage } from "../turn/round-messages.js";
import { Steps } from "./progress.js";

const MOVED_ON = cancelled("The user sent another message before this ran. Nothing ran.");

/** Closes the calls that the new message left unanswered, and picks the turn's skills. */
export async function openTurn({ messages: given, progress, scope }: Steps) {
  checkMessageSize(given.slice(-1), scope);
  const messages = closeDanglingCalls(given, ({ id }) => {
    const call = progress.calls.find((own) => own.id === id);
    // Calls leave "check" only when all of the round's questions have been answered.
    return call && resultMessage(call.stage === "check" ? finishCall(call, MOVED_ON) : call);
  });
  const wasMended = messages.some((message, at) => message !== given[at]) || messages.length < given.length;

  // An agent's transcript already holds its last round, so classifyDomain has none to add.
  const steps = new Steps(messages, { ...progress, draft: null }, scope);
  await steps.run(classifyDomain, "routingMs");
  await steps.run(retrieveSkills, "routingMs");
  return {
    _skillgraph: { ...steps.progress, isContinued: Boolean(steps.progress.draft) },
    ...(wasMended && { messages: [new RemoveMessage({ id: REMOVE_ALL_MESSAGES }), ...messages] }),
  };
}
