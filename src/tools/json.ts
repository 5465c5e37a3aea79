import { createHash } from "node:crypto";
import { configure, stringify } from "safe-stable-stringify";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** LangChain refuses to load a message nested 50 deep, which would close its thread for good. */
export const DEEPEST_IN_MESSAGE = 36;
/** Much deeper values overflow the stack. */
const DEEPEST = 500;
const stringifyInOrder = configure({ deterministic: false, maximumDepth: DEEPEST });

function keepContent(this: unknown, key: string, value: unknown): unknown {
  // `value` has already been through toJSON, which turns a Buffer into a list of numbers.
  const original = (this as Record<string, unknown>)[key];
  if (original instanceof Uint8Array) return { base64: Buffer.from(original).toString("base64") };
  if (original instanceof ArrayBuffer) return { base64: Buffer.from(original).toString("base64") };
  // A checkpointer takes `{ lc: 1, type: "constructor" }` for a class to load, and the thread never opens again.
  if (key === "lc" && typeof value === "number" && "type" in (this as object)) return String(value);
  if (typeof value === "bigint") return value.toString();
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...value];
  if (value instanceof Error) return { name: value.name, message: value.message };
  return value;
}

/** A checkpoint loses a whole channel to one BigInt or cycle, so everything stored passes through here. */
export function toJson(value: unknown): Json {
  return JSON.parse(stringifyInOrder(value, keepContent) ?? "null");
}

/** `toJson` for what a skill returned. Its work is done, so a getter that throws must not fail the call. */
export function resultAsJson(value: unknown): Json {
  try {
    return toJson(value);
  } catch {
    return "(The result could not be read as JSON.)";
  }
}

/** Stops at the limit, so it is safe on any input. */
export function isDeeperThan(value: unknown, depth: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  return depth < 1 || Object.values(value).some((inner) => isDeeperThan(inner, depth - 1));
}

/** A hex digest that ignores the order of keys. */
export function fingerprint(value: unknown): string {
  return createHash("sha256")
    .update(stringify(value) ?? "")
    .digest("hex");
}

/** A fingerprint in the form of a UUID, which some services insist on. */
export function uuidOf(value: unknown): string {
  return fingerprint(value).replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
}
