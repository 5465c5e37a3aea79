import { isObject, type Json, type JsonObject } from "../json.js";
import type { ArgumentSettings } from "./argument-settings.js";

const REDACTED = "[secret]";

/** A copy of the arguments that is fit to show: every `secret` value is replaced, at any depth. */
export function redactArgs({ params = {} }: ArgumentSettings, args: JsonObject): JsonObject {
  function redact(value: Json, param: string): Json {
    if (params[param]?.secret) return REDACTED;
    if (Array.isArray(value)) return value.map((item) => redact(item, param));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([key, inner]) => [key, redact(inner, param ? `${param}.${key}` : key)]),
    );
  }
  return redact(args, "") as JsonObject;
}
