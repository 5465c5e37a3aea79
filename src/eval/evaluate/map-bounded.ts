import pLimit from "p-limit";

export interface Pace {
  concurrency: number;
  onDone?(done: number, total: number): void;
}

/** Maps in order, a few at a time. After a failure nothing more is started, and what has started is let finish. */
export async function mapBounded<Item, Result>(
  items: readonly Item[],
  { concurrency, onDone }: Pace,
  work: (item: Item, at: number) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const errors: unknown[] = [];
  let done = 0;
  await pLimit(concurrency).map(items, async (item, at) => {
    if (errors.length > 0) return;
    try {
      results[at] = await work(item, at);
      onDone?.(++done, items.length);
    } catch (error) {
      errors.push(error);
    }
  });
  if (errors.length > 0) throw errors[0];
  return results;
}
