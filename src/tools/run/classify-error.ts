import { isObject } from "../json.js";
import { cutText } from "../result/shorten.js";
import { type Failure, failure } from "./outcome.js";
import { redact, type SecretSource } from "./redact.js";
import { SkillError } from "./skill-error.js";

const MESSAGE_CHARACTERS = 300;
const DEEPEST_CAUSE = 5;
/** Where a JavaScript, Java or Python stack trace starts, when a tool has put one in its message. */
const STACK_TRACE = /\n[ \t]+at\s|Traceback \(most recent call last\)/;

export interface Diagnosis {
  failure: Failure;
  /** What the error proves about a write. Undefined for an error that says only that it failed. */
  effect?: "none" | "unknown";
}

type Kind = Pick<Failure, "type" | "retryable" | "retryAfterMs"> & Pick<Diagnosis, "effect">;
type Fields = Record<string, unknown>;

const NEVER_SENT = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$/;
const BROKEN = /^(ECONNRESET|EPIPE|EHOSTUNREACH|ENETUNREACH|ERR_NETWORK|UND_ERR_SOCKET|UND_ERR_CLOSED|-32000)$/;
const TIMED_OUT = /^(ETIMEDOUT|ESOCKETTIMEDOUT|ECONNABORTED|UND_ERR_(HEADERS|BODY)_TIMEOUT|-32001)$/;
const TIMED_OUT_WORDS = /AbortError|timed?[ -]?out|deadline.exceeded|超时/i;
const BROKEN_WORDS =
  /fetch failed|socket hang up|ECONNRESET|network error|connection (error|closed|reset|lost|terminated)/i;
const STATUS_IN_WORDS = /\b(?:HTTP|status(?: code)?)[ :=]{1,2}([45]\d\d)\b/i;
const CLIENT_ERRORS: Record<number, string> = {
  401: "unauthorized",
  403: "forbidden",
  404: "not_found",
  409: "conflict",
  410: "not_found",
};

/** What the model is told of an error: short, typed, and without stack or secrets. */
export function classifyError(error: unknown, ...calls: SecretSource[]): Failure {
  return diagnose(error, ...calls).failure;
}

export function diagnose(error: unknown, ...calls: SecretSource[]): Diagnosis {
  const { type = "failed", retryable, retryAfterMs, effect } = kindOf(error, 0) ?? {};
  // The first cut is generous, so that the second cannot leave half of a secret that was not recognised.
  const text = messageOf(error)
    .slice(0, 100 * MESSAGE_CHARACTERS)
    .split(STACK_TRACE)[0]
    ?.trim();
  const message = cutText(redact(text || "The skill failed.", ...calls), MESSAGE_CHARACTERS);
  return { failure: { ...failure(type, message, retryable), ...(retryAfterMs && { retryAfterMs }) }, effect };
}

function messageOf(error: unknown): string {
  if (!isObject(error)) return String(error ?? "");
  if (typeof error.message === "string") return error.message;
  const status = statusOf(error);
  return status ? `HTTP ${status}` : "";
}

function kindOf(error: unknown, depth: number): Kind | undefined {
  if (!isObject(error) || depth > DEEPEST_CAUSE) return fromWords(messageOf(error));
  const cause = kindOf(error.cause, depth + 1);
  if (SkillError.isInstance(error)) {
    const { type, retryable, retryAfterMs, noEffect, outcomeUnknown, message } = error;
    const implied = (cause ?? fromWords(`${type} ${message}`))?.effect;
    const isUnknown = outcomeUnknown ?? (!noEffect && implied === "unknown");
    const isClear = noEffect ?? implied === "none";
    return { type, retryable, retryAfterMs, effect: isUnknown ? "unknown" : isClear ? "none" : undefined };
  }
  const status = statusOf(error);
  if (status) return { ...fromStatus(status), retryAfterMs: retryAfterOf(error) };
  return fromCode(String(error.code)) ?? cause ?? fromWords(`${error.name} ${messageOf(error)}`);
}

function fromCode(code: string): Kind | undefined {
  if (NEVER_SENT.test(code)) return { type: "unavailable", retryable: true, effect: "none" };
  if (BROKEN.test(code)) return { type: "network", retryable: true, effect: "unknown" };
  return TIMED_OUT.test(code) ? { type: "timeout", retryable: true, effect: "unknown" } : undefined;
}

/** Words can raise a doubt, but never prove that nothing happened. */
function fromWords(text: string): Kind | undefined {
  const words = text.slice(0, MESSAGE_CHARACTERS);
  if (TIMED_OUT_WORDS.test(words)) return fromCode("ETIMEDOUT");
  if (BROKEN_WORDS.test(words)) return fromCode("ECONNRESET");
  const status = STATUS_IN_WORDS.exec(words)?.[1];
  const kind = status ? fromStatus(Number(status)) : undefined;
  return kind?.effect === "none" ? { ...kind, effect: undefined } : kind;
}

function fromStatus(status: number): Kind {
  if (status === 408 || status === 504) return { type: "timeout", retryable: true, effect: "unknown" };
  if (status === 429) return { type: "rate_limited", retryable: true, effect: "none" };
  // A proxy sends even 503 after the service behind it has acted.
  if (status >= 500) return { type: "unavailable", retryable: status !== 501, effect: "unknown" };
  return { type: CLIENT_ERRORS[status] ?? "invalid_arguments", retryable: false, effect: "none" };
}

/** Where fetch, axios, got, ky and the vendors' clients keep the response. */
function responsesOf(error: Fields): Fields[] {
  return [error, error.response, error.$metadata].filter(isObject);
}

function statusOf(error: Fields): number | undefined {
  return responsesOf(error)
    .flatMap(({ status, statusCode, httpStatusCode }) => [status, statusCode, httpStatusCode])
    .find((status): status is number => typeof status === "number" && status >= 400 && status < 600);
}

function retryAfterOf(error: Fields): number | undefined {
  const headers = responsesOf(error).find((response) => isObject(response.headers))?.headers as Fields | undefined;
  const value =
    typeof headers?.get === "function"
      ? headers.get("retry-after")
      : (headers?.["retry-after"] ?? headers?.["Retry-After"]);
  if (!value) return undefined;
  const waitMs = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * 1000;
  return waitMs > 0 ? waitMs : undefined;
}
