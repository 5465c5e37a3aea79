import { mapSchema } from "../tools/schema/json-schema.js";
import type { SkillSpec } from "../tools/skill-spec.js";
import { forEachTerm, isUnspaced, isWord, splitIdentifiers, type Terms } from "./analyze.js";
import type { KeywordDocument } from "./keywords/keyword-index.js";
import type { Lesson } from "./lessons.js";
import { tidy } from "./read-request.js";

const LONGEST_FIELD = 20_000;

interface Field {
  texts: readonly (string | undefined)[];
  weight: number;
  /** Past this many words, each counts for less. */
  usualWords: number;
  /** Whether it says what the skill does, so that word pairs and related words are sought in it. */
  isProse?: boolean;
  /** Requests share their manners and their numbers, and these must not draw other requests to a busy skill. */
  isRequests?: boolean;
}

/** What is searched by keyword: the author's text, and requests that the skill serves. `whenNotToUse` is not. */
export function keywordDocument(
  skill: SkillSpec,
  served: readonly { lesson?: Lesson; vector?: unknown }[],
): KeywordDocument {
  const inputs = (embedded: boolean) =>
    served.map(({ lesson, vector }) => (Boolean(vector) === embedded ? lesson?.input : ""));
  const document: KeywordDocument = { terms: new Map(), prose: new Map(), length: 0 };
  const { names, descriptions, values } = parameterTexts(skill);
  const described: Field[] = [
    { texts: [skill.name], weight: 1.5, usualWords: 3, isProse: true },
    { texts: [skill.description, skill.whenToUse], weight: 1, usualWords: 20, isProse: true },
    { texts: [skill.domain, ...(skill.tags ?? [])], weight: 1, usualWords: 8, isProse: true },
    { texts: names, weight: 1.2, usualWords: 10 },
    { texts: descriptions, weight: 1, usualWords: 30 },
  ];
  // These add nothing to a skill's length, so that more of them never weakens its own description.
  const extras: Field[] = [
    { texts: values, weight: 2.5, usualWords: 20 },
    { texts: [skill.searchText], weight: 0.7, usualWords: 40 },
    { texts: inputs(false), weight: 0.8, usualWords: 30, isProse: true, isRequests: true },
    // A request's vector says what it means better than its words do, many of which are names and chance.
    { texts: inputs(true), weight: 0.3, usualWords: 30, isProse: true, isRequests: true },
    { texts: served.flatMap(({ lesson }) => lesson?.context ?? []), weight: 0.4, usualWords: 30 },
  ];
  for (const field of described) document.length += addField(document, field);
  for (const field of extras) addField(document, field);
  return document;
}

/** Returns the field's weighted length. */
function addField(
  { terms, prose }: KeywordDocument,
  { texts, weight, usualWords, isProse = false, isRequests }: Field,
): number {
  const found: string[] = [];
  for (const text of texts)
    if (text) forEachTerm(text.slice(0, LONGEST_FIELD), (term) => found.push(term), { pairs: isProse });
  const words = found.reduce((sum, term) => sum + (isWord(term) ? (isUnspaced(term) ? 0.3 : 1) : 0), 0);
  const worth = weight * Math.min(1, usualWords / words) ** 0.6;
  const counts: Terms = new Map();
  for (const term of found) if (!isRequests || !/^[.\d]/.test(term)) counts.set(term, (counts.get(term) ?? 0) + 1);
  for (const [term, count] of counts) {
    const added = worth * (isRequests ? count ** 0.7 : count);
    terms.set(term, (terms.get(term) ?? 0) + added);
    if (isProse) prose.set(term, (prose.get(term) ?? 0) + added);
  }
  return words * worth;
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
    // An id of the kind that the pattern takes. The pattern itself is never run: it may come from anyone.
    const prefix = typeof node.pattern === "string" && node.pattern.match(/^\^?([A-Za-z]+)\\?-/)?.[1];
    if (prefix) texts.values.push(`${prefix}-0`);
    return node;
  });
  return texts;
}
