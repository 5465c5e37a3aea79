import { mapSchema } from "../tools/schema/json-schema.js";
import type { SkillSpec } from "../tools/skill-spec.js";
import { forEachTerm, isWord, splitIdentifiers, type Terms } from "./analyze.js";
import type { KeywordDocument } from "./keyword-index.js";
import type { Lesson } from "./lessons.js";
import { tidy } from "./read-request.js";
import { T } from "./T.js";

const LONGEST_FIELD = 20_000;

/** What is searched by keyword: the author's text, and requests that the skill serves. `whenNotToUse` is not. */
export function keywordDocument(skill: SkillSpec, requests: readonly Lesson[]): KeywordDocument {
  const terms: Terms = new Map();
  let length = 0;
  /** A field that runs past its usual length counts for less, word for word, and takes nothing from the others. */
  function add(texts: readonly (string | undefined)[], weight: number, usualWords: number, pieces = true) {
    const counts: Terms = new Map();
    let words = 0;
    const count = (term: string) => {
      counts.set(term, (counts.get(term) ?? 0) + 1);
      if (isWord(term)) words += term.charAt(0) >= "\u3040" ? 0.3 : 1;
    };
    for (const text of texts) if (text) forEachTerm(text.slice(0, LONGEST_FIELD), count, { pieces });
    const scale = weight * Math.min(1, usualWords / words) ** (T.fl ?? 0.5);
    for (const [term, times] of counts) terms.set(term, (terms.get(term) ?? 0) + times * scale);
    return words * scale;
  }

  const { names, descriptions, values } = parameterTexts(skill);
  length += add([skill.name], T.name ?? 2.5, T.nameL ?? 3);
  length += add([skill.description, skill.whenToUse], T.desc ?? 1.5, T.descL ?? 20);
  length += add([skill.domain, ...(skill.tags ?? [])], T.dom ?? 0.7, 8);
  length += add(names, T.pname ?? 0.7, T.pnameL ?? 10, false);
  length += add(descriptions, T.pdesc ?? 0.5, T.pdescL ?? 30, false);
  add(values, T.pval ?? 1, 20, false);
  add([skill.searchText], 0.7, 40, false);
  add(
    requests.map(({ input }) => input),
    T.ex ?? 1.2,
    T.exL ?? 30,
  );
  add(
    requests.map(({ context }) => context?.[0]),
    T.exc ?? 0.4,
    T.exL ?? 30,
  );
  add(
    requests.map(({ context }) => context?.[1]),
    T.exc2 ?? 0.2,
    T.exL ?? 30,
  );
  return { terms, length };
}

export function embeddingText({ name, description, whenToUse = "" }: SkillSpec): string {
  return tidy(`${splitIdentifiers(name)}: ${description} ${whenToUse}`);
}

function parameterTexts({ parameters, gateway }: SkillSpec) {
  const texts = { names: [] as string[], descriptions: [] as string[], values: [] as string[] };
  if (gateway) return texts;
  mapSchema(parameters, (node) => {
    texts.names.push(...Object.keys(node.properties ?? {}));
    if (typeof node.description === "string") texts.descriptions.push(node.description);
    if (Array.isArray(node.enum)) texts.values.push(node.enum.join(" "));
    return node;
  });
  return texts;
}
