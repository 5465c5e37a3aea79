import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { getConfig } from "@langchain/langgraph";
import type { AgentMiddleware } from "langchain";
import { LRUCache } from "lru-cache";
import { checkOptionNames } from "../../library/check-option-names.js";
import { type Scope, scopeOf, TURN_OPTIONS, type TurnOptions } from "../turn/scope.js";
import { callModel } from "./call-model.js";
import { checkRound } from "./check-round.js";
import { openTurn } from "./open-turn.js";
import { type AgentState, progressSchema, Steps } from "./progress.js";
import { runToolCall } from "./run-tool-call.js";

export interface SkillsMiddlewareOptions extends Omit<TurnOptions, "model" | "systemPrompt"> {
  /** For the calls that gateways make. Default: the agent's own model. */
  model?: BaseChatModel;
}

const TURNS_REMEMBERED = 1000;

/** Gives a `createAgent` or `deepagents` agent a library's skills, under the same rules as the graph. */
export function skillsMiddleware(options: SkillsMiddlewareOptions): AgentMiddleware {
  if (!options?.library?.registry)
    throw new TypeError("skillsMiddleware needs a library: await createSkillLibrary({ skills }).");
  const { systemPrompt: _agents, ...known } = TURN_OPTIONS;
  checkOptionNames("skillsMiddleware", options, known);
  // Only wrapModelCall is shown the agent's model and system prompt, and an agent may pick others for each user.
  const shown = new LRUCache<string, Pick<TurnOptions, "model" | "systemPrompt">>({ max: TURNS_REMEMBERED });

  function stepsOf(state: unknown): Steps {
    const { messages, _skillgraph: progress } = state as AgentState;
    const agent = shown.get(progress?.turn?.id ?? "");
    const model = options.model ?? agent?.model;
    // A hook's own runtime lacks the callbacks, and its context is cut down to the keys that the middleware declares.
    const scope: Scope = {
      ...scopeOf({ ...options, model }, getConfig()),
      systemPrompt: agent?.systemPrompt ?? progress?.promptValues?.join("\n"),
      isCommandRouter: false,
    };
    return new Steps(messages, progress, scope);
  }

  return {
    name: "SkillsMiddleware",
    stateSchema: progressSchema,
    beforeAgent: (state) => openTurn(stepsOf(state)),
    wrapModelCall: (request, handler) => {
      const steps = stepsOf(request.state);
      const model = "bindTools" in request.model ? (request.model as BaseChatModel) : undefined;
      shown.set(steps.progress.turn.id, { model, systemPrompt: request.systemMessage.text });
      return callModel(steps, request, handler);
    },
    afterModel: { canJumpTo: ["model"], hook: (state) => checkRound(stepsOf(state)) },
    wrapToolCall: (request, handler) => runToolCall(stepsOf(request.state), request, handler),
  };
}
