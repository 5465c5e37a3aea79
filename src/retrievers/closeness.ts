import type { Evidence } from "./evidence.js";
import type { Profile, Sample } from "./skill-index.js";

const SHARE_BY_WORDS = 0.3;
/** A boundary is by nature on the skill's own topic, so a request must be clearly nearer to it. */
const BOUNDARY_MARGIN = 0.15;

/** From 0, to 1 when the request repeats one of the samples. */
export function closest(samples: readonly Sample[], request: Evidence): number {
  if (samples.length === 0) return 0;
  const { rarities, similarity } = request;
  const mass = [...rarities.values()].reduce((sum, rarity) => sum + rarity, 0);
  const itself = similarity?.(request.query.vector) || 1;
  let closest = 0;
  for (const { words, vector } of samples) {
    let shared = 0;
    let count = 0;
    for (const word of words) {
      const rarity = rarities.get(word);
      shared += rarity ?? 0;
      if (rarity) count++;
    }
    const byWords = count === 0 ? 0 : Math.sqrt((shared / mass) * (count / words.size));
    const byMeaning = vector && similarity ? similarity(vector) / itself : byWords;
    closest = Math.max(closest, SHARE_BY_WORDS * byWords + (1 - SHARE_BY_WORDS) * byMeaning);
  }
  return Math.min(1, closest);
}

/** From 0 to 1: how much better the skill's `whenNotToUse` describes the request than its own text does. */
export function crossesBoundary(profile: Profile, request: Evidence): number {
  const { boundary } = profile;
  if (!boundary) return 0;
  let doubt = 0;
  for (const word of boundary.words) doubt += request.rarities.get(word) ?? 0;
  const { similarity } = request;
  if (boundary.vector && similarity) {
    const own = Math.max(request.meaning(profile), ...profile.serves.map(({ vector }) => similarity(vector)));
    doubt += 3 * Math.max(0, similarity(boundary.vector) - own - BOUNDARY_MARGIN);
  }
  return doubt ** 2 / (doubt ** 2 + 0.9);
}
