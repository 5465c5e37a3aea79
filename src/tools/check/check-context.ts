import type { BaseMessage } from "@langchain/core/messages";
import type { Caller } from "../skill-spec.js";
import type { CheckOptions } from "./check-options.js";
import type { CheckMemory, Resolved } from "./question.js";

/** All that a call is checked against. */
export interface CheckContext extends Caller, CheckMemory {
  messages: readonly BaseMessage[];
  /** Default: the clock. Without it, a year that nobody said is not checked, since the messages may be of any age. */
  now?: Date;
  /** What the host has told the model outside the messages, such as a system prompt. Text or JSON. */
  context?: unknown;
  /** Told of each name that a parameter's `resolve` matched. */
  onResolved?(resolved: Resolved): void;
  options?: CheckOptions;
}
