import { isObject, type Json, type JsonObject } from "../json.js";

/** About 1,000 tokens. */
export const SUMMARY_CHARACTERS = 4000;

interface Limits {
  items: number;
  characters: number;
  fields: number;
  depth: number;
}

/** Tried in order until the result fits. */
const STEPS: readonly Limits[] = [
  { items: 50, characters: 2000, fields: 100, depth: 8 },
  { items: 20, characters: 400, fields: 50, depth: 6 },
  { items: 10, characters: 160, fields: 30, depth: 5 },
  { items: 5, characters: 100, fields: 20, depth: 4 },
  { items: 2, characters: 80, fields: 10, depth: 3 },
  { items: 1, characters: 60, fields: 6, depth: 2 },
  { items: 1, characters: 40, fields: 4, depth: 1 },
];
const LONGEST_ID = 200;
const IDS_PER_ITEM_SHOWN = 10;

const isIdKey = (key: string) => /(^|[_\-\s])(id|uuid|key|slug)$/i.test(key) || /[a-z](Id|ID|Key)$/.test(key);

export function asText(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

/** Fits a value into the budget while keeping its shape and its ids. Each cut says what it left out. */
export function shorten(value: Json, budget = SUMMARY_CHARACTERS): { text: string; shortened: boolean } {
  const whole = asText(value);
  if (whole.length <= budget) return { text: whole, shortened: false };
  const structure = structureOf(value);
  for (const limits of typeof structure === "string" ? [] : STEPS) {
    const text = asText(cut(structure, limits, 0));
    if (text.length <= budget) return { text, shortened: true };
  }
  return { text: cutText(whole, budget), shortened: true };
}

/** Many tools return their JSON as a string. */
export function structureOf(value: Json): Json {
  if (typeof value !== "string" || !/^\s*[[{]/.test(value)) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

function cut(value: Json, limits: Limits, depth: number): Json {
  if (typeof value === "string") return cutText(value, limits.characters);
  if (Array.isArray(value)) return cutList(value, limits, depth);
  return isObject(value) ? cutObject(value, limits, depth) : value;
}

export function cutText(text: string, characters: number): string {
  if (text.length <= characters) return text;
  // Half a surrogate pair is not valid text, and some providers refuse it.
  const kept = text.slice(0, characters).replace(/[\uD800-\uDBFF]$/, "");
  return `${kept}… (${text.length - kept.length} more characters)`;
}

function cutList(list: Json[], limits: Limits, depth: number): Json {
  if (depth >= limits.depth) return `… (${list.length} items)`;
  const shown = list.slice(0, limits.items).map((item) => cut(item, limits, depth + 1));
  if (shown.length === list.length) return shown;
  const ids = list.slice(limits.items, limits.items * (1 + IDS_PER_ITEM_SHOWN)).flatMap(idOf);
  const naming = ids.length > 0 ? `; the next ${ids.length} ids: ${ids.join(", ")}` : "";
  return [...shown, `… (${list.length - shown.length} more items of ${list.length}${naming})`];
}

function idOf(item: Json): (string | number)[] {
  if (!isObject(item)) return [];
  const id = item.id ?? Object.entries(item).find(([key]) => isIdKey(key))?.[1];
  return typeof id === "number" || (typeof id === "string" && id.length <= LONGEST_ID) ? [id] : [];
}

function cutObject(object: JsonObject, limits: Limits, depth: number): Json {
  const entries = Object.entries(object);
  const ids = entries.filter(([key]) => isIdKey(key));
  const others = depth >= limits.depth ? [] : entries.filter(([key]) => !isIdKey(key));
  const shown = [...ids, ...others].slice(0, limits.fields).map(([key, value]) => {
    const own = isIdKey(key) ? { ...limits, characters: LONGEST_ID } : limits;
    return [key, cut(value, own, depth + 1)];
  });
  if (shown.length < entries.length) shown.push(["…", `${entries.length - shown.length} more fields`]);
  return Object.fromEntries(shown);
}
