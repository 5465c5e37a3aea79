import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { AIMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import type { OptionNames } from "../../library/check-option-names.js";
import type { SkillLibrary } from "../../library/skill-library.js";
import { callerOf } from "../../tools/caller-of.js";
import type { ExecutionOptions } from "../../tools/run/execution-options.js";
import type { Caller } from "../../tools/skill-spec.js";
import type { SkillEvent } from "./events.js";
import type { SkillLister } from "./list-skills.js";

/** Policy is fixed here, at construction. Nothing in a run's input or context can change it. */
export interface TurnOptions extends ExecutionOptions {
  library: SkillLibrary;
  /** A chat model that can call tools. Without one, the graph is a command router. */
  model?: BaseChatModel;
  /** Goes before our own instructions. */
  systemPrompt?: string;
  /** How the prompt lists the offered skills. Default: `"xml"`. */
  listSkills?: "xml" | "json" | SkillLister;
  /** Rounds of calls in one turn, after which the model must reply. Default: 20. */
  maxRounds?: number;
}

export const TURN_OPTIONS: OptionNames<TurnOptions> = {
  library: true,
  model: true,
  systemPrompt: true,
  listSkills: true,
  maxRounds: true,
  ledger: true,
  limits: true,
};

/** What every rule of a turn is given: the options, who is asking, and a way to report. */
export interface Scope extends TurnOptions {
  /** No model reads the conversation. Middleware may lack `model` after a restart, and is still no router. */
  isCommandRouter: boolean;
  caller: Caller;
  config: LangGraphRunnableConfig;
  emit(event: SkillEvent): void;
  /** Told of each reply from a model, for the trace. */
  countTokens?(reply: AIMessage): void;
  /** For replaying cases on a fixed day. Default: the clock. */
  now?: Date;
}

export function scopeOf(options: TurnOptions, config: LangGraphRunnableConfig): Scope {
  return {
    ...options,
    isCommandRouter: !options.model,
    caller: callerOf(config),
    config,
    emit: (event) => config.writer?.(event),
  };
}
