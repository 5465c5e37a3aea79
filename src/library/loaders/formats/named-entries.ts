import type { Path, SourceDocument } from "../files/source-document.js";

export interface NamedEntry<Entry> {
  name: string;
  entry: Entry;
  path: Path;
}

/** Reads the entries under a top-level key, whether they are written by name or as a list with names. */
export function namedEntries<Entry extends object>(
  given: Record<string, Entry> | (Entry & { name: string })[] | undefined,
  key: string,
  document: SourceDocument,
): NamedEntry<Entry>[] {
  if (!Array.isArray(given)) {
    return Object.entries(given ?? {}).map(([name, entry]) => ({ name, entry, path: [key, name] }));
  }
  return given.map(({ name, ...entry }, at) => {
    const isRepeat = given.findIndex((other) => other.name === name) < at;
    if (isRepeat) document.report([key, at], `"${name}" is listed twice. Remove one.`);
    return { name, entry: entry as Entry, path: [key, at] };
  });
}
