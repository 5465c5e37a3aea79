import { isDeepStrictEqual } from "node:util";
import type { Call } from "../../tools/call.js";
import { type JsonObject, toJson } from "../../tools/json.js";

/** The call with the arguments that other middleware left on it. What a reviewer changed counts as their answer. */
export function withEdit(call: Call, edited: unknown): Call {
  const args = toJson(edited) as JsonObject;
  const changed = Object.entries(args).filter(([param, value]) => !isDeepStrictEqual(value, call.args[param]));
  return changed.length > 0
    ? { ...call, args, answers: { ...call.answers, ...Object.fromEntries(changed) } }
    : { ...call, args };
}
