import { fingerprint } from "../tools/json.js";

/** A number from 0 up to 1 that looks random and depends on `seed` alone, so that runs can be compared. */
export function draw(seed: unknown): number {
  return Number.parseInt(fingerprint(seed).slice(0, 12), 16) / 2 ** 48;
}
