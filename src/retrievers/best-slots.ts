/** The places of the `count` highest positive scores that `allows` accepts, best first. It is asked about few. */
export function bestSlots(scores: Float32Array, count: number, allows: (slot: number) => boolean): number[] {
  const best: number[] = [];
  let floor = 0;
  for (let slot = 0; slot < scores.length; slot++) {
    const score = scores[slot] as number;
    if (score <= floor || !allows(slot)) continue;
    let at = Math.min(best.length, count - 1);
    for (; at > 0 && (scores[best[at - 1] as number] as number) < score; at--) best[at] = best[at - 1] as number;
    best[at] = slot;
    if (best.length === count) floor = scores[best[count - 1] as number] as number;
  }
  return best;
}
