const LANGUAGES = ["en", "zh"];
type Kind = "currency" | "region" | "language";

/** What people say where CLDR has only the formal name. A bare "dollar" is taken for the US one. */
const EVERYDAY: Record<string, string[]> = {
  USD: ["$", "dollar", "dollars", "bucks", "美金"],
  EUR: ["€"],
  GBP: ["£", "pound", "pounds", "sterling"],
  JPY: ["yen"],
  CNY: ["¥", "yuan", "RMB", "renminbi", "块钱"],
  INR: ["₹", "rupee", "rupees"],
  US: ["USA", "U.S.", "America"],
  GB: ["UK", "U.K.", "Britain"],
};

const displays = new Map<Kind, Intl.DisplayNames[]>();

function namesOf(type: Kind, code: string): string[] {
  if (!displays.has(type)) {
    displays.set(
      type,
      LANGUAGES.map((language) => new Intl.DisplayNames(language, { type, fallback: "none" })),
    );
  }
  const names = displays.get(type)?.flatMap((display) => display.of(code) ?? []) ?? [];
  return [
    ...names,
    ...(type === "currency" ? names.slice(0, 1).map((name) => `${name}s`) : []),
    ...(EVERYDAY[code] ?? []),
  ];
}

let byName: Map<string, string[]> | undefined;

/** Each country's and language's names, under each of them. */
function indexNames(): Map<string, string[]> {
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  const groups = codes.flatMap((code) => [namesOf("language", code.toLowerCase()), namesOf("region", code)]);
  const index = new Map<string, string[]>();
  for (const names of groups) {
    for (const name of names) index.set(name.toLowerCase(), [...(index.get(name.toLowerCase()) ?? []), ...names]);
  }
  return index;
}

/** The English and Chinese names of a currency, country or language: EUR is "Euro" and "欧元". */
export function standardNames(value: string): string[] {
  if (/^[A-Z]{3}$|^(?:usd|eur|gbp|jpy|cny)$/.test(value) && value !== "USA")
    return namesOf("currency", value.toUpperCase());
  if (/^[A-Z]{2}$/.test(value)) return namesOf("region", value);
  if (/^[a-z]{2}(?:[-_][A-Z]{2})?$/.test(value)) return namesOf("language", value.slice(0, 2));
  byName ??= indexNames();
  return byName.get(value.toLowerCase()) ?? [];
}
