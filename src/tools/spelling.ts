import { closest, distance } from "fastest-levenshtein";

/** Makes `when_to_use`, `whenToUse` and `When-To-Use` the same key. */
export function fold(key: string): string {
  return key
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");
}

export function snakeCase(key: string): string {
  return key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

/** The known word that `word` is probably a slip for. */
export function nearMiss(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const folded = known.map(fold);
  const best = closest(fold(word), folded);
  const isSwap = [...best].sort().join("") === [...fold(word)].sort().join("");
  const allowed = isSwap || best.length > 5 ? 2 : 1;
  return distance(fold(word), best) <= allowed ? known[folded.indexOf(best)] : undefined;
}

/** A sentence that helps with an unknown word. */
export function suggestion(word: string, known: readonly string[]): string {
  const meant = nearMiss(word, known) ?? known.find((other) => other.length > 3 && overlaps(fold(word), fold(other)));
  if (meant) return `Did you mean "${meant}"?`;
  return known.length > 0 && known.length <= 40 ? `Use one of: ${known.join(", ")}.` : "Check the spelling.";
}

const overlaps = (a: string, b: string) => a.endsWith(b) || (a.length > 3 && b.startsWith(a));
