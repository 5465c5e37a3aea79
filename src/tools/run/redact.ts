import { isObject, type Json, type JsonObject } from "../json.js";

const HIDDEN = "[redacted]";
/** Shorter values would match all over ordinary text. They are still hidden under their own key. */
const SHORTEST_SOUGHT = 3;

const SECRET_WORD =
  "pass(?:word|wd|phrase|code)|pwd|secret|(?:api|access|private|secret)[ _-]?key|(?<!(?:page|next|continuation|sync)[ _-]?)token|authorization|credentials?|cookie|cvv|密码|口令|密钥|令牌";
const SECRET_KEY = new RegExp(`(?:${SECRET_WORD})$`, "i");
/** Each pattern's first group, if it has one, is kept. */
const SECRET_TEXT = [
  /()-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*(?:-----END [A-Z ]{0,20}PRIVATE KEY-----)?/g,
  /\b(Bearer\s+|Authorization["']?\s?[:=]\s?["']?Basic\s+)(?=[\w.~+/=-]{0,200}[\d._=A-Z])[\w.~+/=-]{8,}/g,
  /(:\/\/[^\s:/@]{0,100}:)[^\s/]{1,200}(?=@)/g,
  /()\b(?:[spr]k[-_](?=[\w-]{0,60}\d)[\w-]{16,}|gh[pousr]_\w{20,}|github_pat_\w{20,}|glpat-[\w-]{16,}|xox[a-z]-[\w-]{10,})/g,
  /()(?<![\w-])(?:A[KS]IA[A-Z\d]{16}|AIza[\w-]{30,}|(?:hf|npm|lsv2)_\w{30,}|eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*)/g,
  /([?&](?:key|sig|signature|x-amz-signature)=)[^\s&"']+/gi,
  new RegExp(
    `((?:${SECRET_WORD})\\\\?["']?(?:\\s?[:=：]|[是为])\\s?|\\b(?:password|passphrase|passcode) is (?=\\S{0,60}[\\d_!@#$%]))` +
      `(?!\\[redacted\\]|(?:Bearer|Basic) \\[)(?:\\\\?"[^"\\n]{1,200}"|'[^'\\n]{1,200}'|[!#-%(-+\\--:<-|~]+)`,
    "gi",
  ),
];

/** A call whose secret parameters are to be hidden. */
export interface SecretSource {
  skill?: { params?: Record<string, object> };
  args: JsonObject;
}

/**
 * A copy of `value` without secrets: text that looks like a credential, values under keys such as `password`, and,
 * wherever they occur, the values that `calls` hold for such keys or for parameters marked `secret`.
 */
export function redact(value: string, ...calls: SecretSource[]): string;
export function redact(value: JsonObject, ...calls: SecretSource[]): JsonObject;
export function redact(value: Json, ...calls: SecretSource[]): Json;
export function redact(value: Json, ...calls: SecretSource[]): Json {
  const marked = calls.flatMap(({ skill }) =>
    Object.entries(skill?.params ?? {}).flatMap(([path, settings]) =>
      "secret" in settings && settings.secret ? [path, path.split(".").at(-1)] : [],
    ),
  );
  const isSecret = (key: string) => marked.includes(key) || SECRET_KEY.test(key);
  const sought = calls
    .flatMap(({ args }) => secretsIn(args, isSecret, false))
    .filter(({ length }) => length >= SHORTEST_SOUGHT)
    // An error often quotes the URL or the JSON that a secret went into.
    .flatMap((text) => [text, JSON.stringify(text).slice(1, -1), encodeURIComponent(Buffer.from(text).toString())])
    .sort((a, b) => b.length - a.length);

  function hide(part: Json): Json {
    if (typeof part === "string") {
      const known = sought.reduce((text, secret) => text.replaceAll(secret, HIDDEN), part);
      return SECRET_TEXT.reduce((text, pattern) => text.replace(pattern, `$1${HIDDEN}`), known);
    }
    if (typeof part === "number") return sought.includes(String(part)) ? HIDDEN : part;
    if (Array.isArray(part)) return part.map(hide);
    if (!isObject(part)) return part;
    return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, isSecret(key) ? HIDDEN : hide(inner)]));
  }
  return hide(value);
}

function secretsIn(value: Json, isSecret: (key: string) => boolean, inside: boolean): string[] {
  if (typeof value !== "object") return inside && typeof value !== "boolean" ? [String(value)] : [];
  return Object.entries(value ?? {}).flatMap(([key, inner]) => secretsIn(inner, isSecret, inside || isSecret(key)));
}
