import { isObject } from "../json.js";
import { cutText } from "../result/shorten.js";
import { type Failure, failure } from "./outcome.js";
import { SkillError } from "./skill-error.js";

const MESSAGE_CHARACTERS = 300;
/** Where a JavaScript, Java or Python stack trace starts, when a tool has put one in its message. */
const STACK_TRACE = /\n\s+at\s|Traceback \(most recent call last\)/;

export function classifyError(error: unknown): Failure {
  const text = String(isObject(error) ? (error.message ?? "") : error);
  const message = cutText(text.split(STACK_TRACE)[0]?.trim() || "The skill failed.", MESSAGE_CHARACTERS);
  return SkillError.isInstance(error) ? failure(error.type, message, error.retryable) : failure("failed", message);
}
