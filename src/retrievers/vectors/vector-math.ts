export type Vector = Float32Array;

export function dot(a: Vector, b: Vector): number {
  // Four sums, so that each addition need not wait for the one before it.
  let first = 0;
  let second = 0;
  let third = 0;
  let fourth = 0;
  let at = 0;
  for (const end = a.length - 3; at < end; at += 4) {
    first += (a[at] as number) * (b[at] as number);
    second += (a[at + 1] as number) * (b[at + 1] as number);
    third += (a[at + 2] as number) * (b[at + 2] as number);
    fourth += (a[at + 3] as number) * (b[at + 3] as number);
  }
  for (; at < a.length; at++) first += (a[at] as number) * (b[at] as number);
  return first + second + third + fourth;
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
  const list = new Array<number>(vector.length);
  for (let at = 0; at < vector.length; at++) list[at] = vector[at] as number;
  return list;
}
