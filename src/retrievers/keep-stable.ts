/** With `find_skills` and `read_result`, 16 tools. */
const MOST_BOUND = 14;

/** Any change to the bound list voids the provider's prompt cache, so it changes only when a wanted skill is absent. */
export function keepStable(bound: readonly string[], wanted: readonly string[]): string[] {
  const all = [...new Set([...bound, ...wanted])];
  const oldestUnwanted = all.filter((name) => !wanted.includes(name)).slice(0, Math.max(0, all.length - MOST_BOUND));
  return all.filter((name) => !oldestUnwanted.includes(name));
}
