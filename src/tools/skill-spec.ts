import type { RunnableConfig } from "@langchain/core/runnables";
import type { InteropZodType } from "@langchain/core/utils/types";
import type { ArgumentSettings } from "./check/argument-settings.js";
import type { Language } from "./conversation.js";
import type { JsonObject } from "./json.js";
import type { SkillResult } from "./result/skill-result.js";
import type { CallContext } from "./run/call-context.js";
import type { ExecutionSettings } from "./run/execution-settings.js";
import type { JsonSchema } from "./schema/json-schema.js";

export interface User {
  id: string;
  roles?: readonly string[];
}

/** Who is asking, and from where. The host application supplies it. */
export interface Caller {
  user?: User;
  /** An IANA name. Default: the process's. */
  timeZone?: string;
  /** A BCP 47 tag. */
  locale?: string;
}

/** What a skill receives beside its arguments. */
export interface SkillContext extends Caller, CallContext {
  signal: AbortSignal;
  /** The same for every attempt at one call. Pass it to services that accept one. */
  idempotencyKey: string;
  /** The language the user writes in. */
  language: Language;
  /** Sends a progress event to the `custom` stream. */
  progress(message: string): void;
  /** For a skill that calls other runnables. */
  config: RunnableConfig;
}

/** How a skill is found and presented. */
export interface RoutingSettings {
  description?: string;
  domain?: string;
  whenToUse?: string;
  whenNotToUse?: string;
  /** Requests that the skill serves, in any language. They are searched, and not shown to the model. */
  examples?: readonly string[];
  /** Longer text, such as a SKILL.md body. It is searched by keyword, and not shown to the model. */
  searchText?: string;
  tags?: readonly string[];
  version?: string;
  /** A canary is offered only on a clear match. An archived skill is never offered or run. Default: `"active"`. */
  status?: "canary" | "active" | "archived";
  /** For a canary: the share of users who can be offered it, from 0 to 1. Default: all. */
  canaryShare?: number;
  /** For an archived skill: why. */
  archivedReason?: string;
  /** For an archived skill: the skill that its requests go to. */
  replacedBy?: string;
}

/** All that can be said about a skill apart from its name, schema and code. */
export interface SkillSettings extends RoutingSettings, ArgumentSettings, ExecutionSettings {
  /** Default: `"write"`, the safe assumption. */
  effect?: "read" | "write";
}

export interface GatewaySpec {
  children: readonly SkillSpec[];
  route?(request: string, caller: Caller): string | undefined | Promise<string | undefined>;
}

/** The one shape in which the rules see skills, gateways and other people's tools. */
export interface SkillSpec extends SkillSettings {
  name: string;
  description: string;
  effect: "read" | "write";
  parameters: JsonSchema;
  /** Kept because refinements and transforms have no JSON Schema form. */
  zodSchema?: InteropZodType;
  gateway?: GatewaySpec;
  /** Takes the arguments as they were sent, before any zod transform. */
  run(args: JsonObject, context: SkillContext): Promise<SkillResult>;
}
