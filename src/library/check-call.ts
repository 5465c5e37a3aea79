import { checkArgs } from "../tools/check/check-args.js";
import type { CheckContext } from "../tools/check/check-context.js";
import type { CheckOptions } from "../tools/check/check-options.js";
import type { Verdict } from "../tools/check/question.js";
import { checkTimeZone } from "../tools/check-time-zone.js";
import { type Conversation, toMessages } from "../tools/conversation.js";
import { isObject, type JsonObject, toJson } from "../tools/json.js";
import type { SkillLibrary } from "./skill-library.js";

export const FORBIDDEN = "This user may not make this call.";

export interface ProposedCall {
  name: string;
  args: unknown;
}

export interface CheckCallOptions extends Omit<CheckContext, "messages" | "options"> {
  messages: Conversation;
}

export async function checkCall(
  library: SkillLibrary,
  { name, args }: ProposedCall,
  options: CheckCallOptions,
): Promise<Verdict> {
  checkTimeZone(options.timeZone);
  if (options.now !== undefined && !(options.now instanceof Date && Number.isFinite(options.now.getTime()))) {
    throw new TypeError("checkCall: now must be a valid Date.");
  }
  const skill = library.get(name);
  // One answer for both, so that it does not reveal a hidden skill.
  if (!skill || !(await library.access.permits(options.user, skill))) {
    return { verdict: "reject", reason: `No skill named ${JSON.stringify(name)} is available.` };
  }
  if (!isObject(args)) return { verdict: "reject", reason: "The arguments must be a JSON object." };
  const checked = await checkArgs(skill, toJson(args) as JsonObject, {
    ...options,
    messages: toMessages(options.messages),
    options: checkOptionsOf(library),
  });
  const isForbidden = checked.verdict === "run" && !(await library.access.permits(options.user, skill, checked.args));
  return isForbidden ? { verdict: "reject", reason: FORBIDDEN } : checked;
}

function checkOptionsOf({ options }: SkillLibrary): CheckOptions {
  const { phrases, paraphrase } = options;
  return { phrases, paraphrase: paraphrase !== false && { embeddings: options.embeddings, ...paraphrase } };
}
