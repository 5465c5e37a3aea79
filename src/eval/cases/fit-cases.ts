import type { SkillLibrary } from "../../library/skill-library.js";
import type { User } from "../../tools/skill-spec.js";
import { suggestion } from "../../tools/spelling.js";
import { InputError } from "../input-error.js";
import { standInFor, successorOf, userWithEveryRole } from "../stand-in.js";
import type { Case } from "./case.js";

/**
 * The cases as this library would serve them. A name that it lacks is refused, because a misspelt label would
 * otherwise be counted against retrieval.
 */
export function fitCases(
  library: SkillLibrary,
  cases: readonly Case[],
  user: User = userWithEveryRole(library),
): Case[] {
  const strays = new Map<string, string[]>();
  for (const [index, { expected, offered = [], at = `Case ${index + 1}` }] of cases.entries()) {
    for (const name of [...expected, ...offered].filter((name) => !library.get(name))) {
      if (!strays.get(name)?.push(at)) strays.set(name, [at]);
    }
  }
  if (strays.size > 0) {
    const names = library.registry.all().map(({ name }) => name);
    const describe = ([name, [first, ...others]]: [string, string[]]) =>
      `${first}${others.length > 0 ? ` and ${others.length} more` : ""}: no skill is named ${JSON.stringify(name)}.` +
      ` ${/^(none|null|n\/a|-|无)$/i.test(name) ? 'If no skill fits, leave "expected" empty.' : suggestion(name, names)}`;
    throw InputError.listing([...strays].map(describe));
  }
  return cases.map((given) => ({
    ...given,
    user: given.user ?? user,
    expected: given.expected.map((name) => successorOf(library, name)),
    offered: given.offered?.map((name) => standInFor(library, name)),
  }));
}
