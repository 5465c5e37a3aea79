export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  let even = 0;
  let odd = 0;
  let at = a.length - 1;
  // Two sums, so that each addition need not wait for the one before it.
  for (; at > 0; at -= 2) {
    even += (a[at] as number) * (b[at] as number);
    odd += (a[at - 1] as number) * (b[at - 1] as number);
  }
  return even + odd + (at === 0 ? (a[0] as number) * (b[0] as number) : 0);
}

export function addTo(sum: Vector | Float64Array, vector: Vector | Float64Array, weight: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] = (sum[at] as number) + weight * (vector[at] as number);
}

export function toUnit(numbers: ArrayLike<number>): Vector {
  const vector = new Float32Array(numbers);
  const length = Math.sqrt(dot(vector, vector)) || 1;
  for (let at = 0; at < vector.length; at++) vector[at] = (vector[at] as number) / length;
  return vector;
}

/** The direction of a weighted sum. Absent and empty vectors are left out. */
export function blend(parts: readonly (readonly [Vector | undefined, number])[]): Vector | undefined {
  const present = parts.filter((part): part is [Vector, number] => Boolean(part[0]?.length));
  const [first] = present;
  if (!first || present.length === 1) return first?.[0];
  const sum = new Float32Array(first[0].length);
  for (const [vector, weight] of present) addTo(sum, vector, weight);
  return toUnit(sum);
}

/** `Array.from` takes ten times as long. */
export function toList(vector: Vector): number[] {
  const list: number[] = [];
  for (let at = 0; at < vector.length; at++) list.push(vector[at] as number);
  return list;
}
