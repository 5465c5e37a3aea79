import type { Json } from "../json.js";
import { valueAt } from "../schema/find-problems.js";
import { asText, SUMMARY_CHARACTERS, shorten, structureOf } from "./shorten.js";

/** One page of a raw output: whole items of a list, or characters of anything else. Undefined if `path` is not there. */
export function readPage(raw: Json, path = "", offset = 0): Json | undefined {
  const part = valueAt(structureOf(raw), path.split(/[.[\]]/).filter(Boolean)) as Json | undefined;
  if (part === undefined) return undefined;
  if (!Array.isArray(part)) {
    const text = asText(part);
    return page("text", text.slice(offset, offset + SUMMARY_CHARACTERS), offset, text.length);
  }
  const items: Json[] = [];
  let room = SUMMARY_CHARACTERS;
  for (const item of part.slice(offset)) {
    room -= asText(item).length + 1;
    if (room >= 0) items.push(item);
    else {
      // An item larger than a page is shown shortened, and its own path reads the rest.
      if (items.length === 0) items.push(shorten(item).text);
      break;
    }
  }
  return page("items", items, offset, part.length);
}

function page(name: string, content: string | Json[], offset: number, total: number): Json {
  const next = offset + content.length;
  return { [name]: content, total, nextOffset: next < total ? next : null };
}
