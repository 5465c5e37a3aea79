import { LRUCache } from "lru-cache";

/** How a locale writes numbers and dates. A field is undefined where the locale does not tell. */
export interface Conventions {
  /** Whether one and a half is "1,5". */
  hasDecimalComma?: boolean;
  /** What the 03 of 03/04 is. */
  first?: "day" | "month";
}

const known = new LRUCache<string, Conventions>({ max: 100, memoMethod: lookUp });

export const conventionsOf = (locale: string | undefined): Conventions => (locale ? known.memo(locale) : {});

function lookUp(written: string): Conventions {
  const locale = written.replaceAll("_", "-");
  // Intl throws on a malformed tag, and puts the machine's locale in place of one that it does not know.
  try {
    if (Intl.NumberFormat.supportedLocalesOf(locale).length === 0) return {};
  } catch {
    return {};
  }
  const first = new Intl.DateTimeFormat(locale).formatToParts(0).find(({ type }) => type === "day" || type === "month");
  return {
    hasDecimalComma: (1.5).toLocaleString(locale).includes(","),
    first: locale.toLowerCase() === "en" ? undefined : (first?.type as Conventions["first"]),
  };
}
