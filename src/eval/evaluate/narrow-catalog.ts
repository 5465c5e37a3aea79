import type { SkillLibrary } from "../../library/skill-library.js";
import { type Case, keyOf } from "../cases/case.js";
import { draw } from "../draw.js";
import { standInFor } from "../stand-in.js";

/**
 * Gives a case a catalog of `size` skills: the ones it expects, and others drawn from `names`. The draw is the same
 * in every run, and a larger catalog holds each smaller one.
 */
export function narrowCatalog(library: SkillLibrary, testCase: Case, names: readonly string[], size: number): Case {
  const pool = testCase.offered ?? names;
  const catalog = new Set(testCase.expected.map((name) => standInFor(library, name)));
  if (pool.length <= size) return testCase;
  // The Park-Miller generator: hashing for every draw would take longer than the search does.
  let state = 1 + Math.floor(draw(keyOf(testCase)) * 2_147_483_646);
  const most = Math.min(size, new Set(testCase.offered).size || size);
  while (catalog.size < most) {
    state = (state * 48_271) % 2_147_483_647;
    catalog.add(pool[state % pool.length] ?? "");
  }
  return { ...testCase, offered: [...catalog] };
}
