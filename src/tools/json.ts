import { createHash } from "node:crypto";
import { configure, stringify } from "safe-stable-stringify";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const stringifyInOrder = configure({ deterministic: false });

function keepContent(this: unknown, key: string, value: unknown): unknown {
  // `value` has already been through toJSON, which turns a Buffer into a list of numbers.
  const original = (this as Record<string, unknown>)[key];
  if (original instanceof Uint8Array) return { base64: Buffer.from(original).toString("base64") };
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

/** A hex digest that ignores the order of keys. */
export function fingerprint(value: unknown): string {
  return createHash("sha256")
    .update(stringify(value) ?? "")
    .digest("hex");
}
