import type { JsonObject } from "../json.js";
import type { ArgumentSettings } from "./argument-settings.js";
import type { CheckProgress } from "./question.js";
import { redactArgs } from "./secrets.js";

/** A call's arguments for a person to confirm: `room=Maple (M-101), day="2031-03-05"`. */
export function describeArgs(
  skill: ArgumentSettings,
  { args, resolved }: CheckProgress & { args: JsonObject },
): string {
  return Object.entries(redactArgs(skill, args))
    .map(([name, value]) => {
      const label = resolved?.find((known) => known.param === name && known.value === value)?.label;
      return `${name}=${label ? `${label} (${value})` : JSON.stringify(value)}`;
    })
    .join(", ");
}
