import { LRUCache } from "lru-cache";

const known = new LRUCache<string, true>({ max: 500 });

/** An unknown zone would turn "tomorrow" into no date at all, so it is refused before anything is read against it. */
export function checkTimeZone(timeZone: string | undefined): string | undefined {
  if (timeZone === undefined || known.has(timeZone)) return timeZone;
  try {
    new Intl.DateTimeFormat("en", { timeZone });
  } catch (cause) {
    throw new RangeError(`timeZone ${JSON.stringify(timeZone)} is unknown. Use an IANA name, such as Asia/Shanghai.`, {
      cause,
    });
  }
  known.set(timeZone, true);
  return timeZone;
}
