const Z_95 = 1.96;

/** A share of some cases, with its 95% Wilson interval. With no cases, there is neither. */
export interface Rate {
  value: number | null;
  of: number;
  interval: [low: number, high: number] | null;
}

/** Each score is from 0 to 1. Fractions vary less than all-or-nothing scores, so for them the interval errs wide. */
export function rateOf(scores: readonly (number | boolean)[]): Rate {
  const of = scores.length;
  const value = mean(scores.map(Number));
  if (value === null) return { value, of, interval: null };
  const pull = Z_95 ** 2 / of;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = (Z_95 * Math.sqrt((value * (1 - value) + pull / 4) / of)) / (1 + pull);
  return { value, of, interval: [Math.max(0, centre - reach), Math.min(1, centre + reach)] };
}

export function mean(values: readonly number[]): number | null {
  return values.length > 0 ? values.reduce((sum, value) => sum + value, 0) / values.length : null;
}

export function percent(share: number | null | undefined): string {
  return typeof share === "number" ? `${(100 * share).toFixed(1)}%` : "–";
}

export function describeInterval({ interval }: Rate): string {
  return interval?.map((end) => (100 * end).toFixed(1)).join("–") ?? "–";
}
