import { Evidence, type Queries } from "./evidence.js";
import type { Weights } from "./router-options.js";
import type { Audience, Scored, ScoreParts } from "./selection.js";
import type { Profile, Sample, SkillIndex } from "./skill-index.js";
import { T } from "./T.js";

const COMPARED_WITH_SAMPLES = 12;

export interface Search {
  index: SkillIndex;
  queries: Queries;
  audience: Audience;
  weights: Weights;
  /** Slots to score beside those that keywords find. */
  proposed: readonly number[];
  /** The skills that the request names outright. */
  named: readonly string[];
}

export interface Ranked {
  scored: Scored[];
  /** How close the request is to one that no skill fits, from 0 to 1. */
  unserved: number;
}

interface Row {
  profile: Profile;
  parts: ScoreParts;
  score: number;
}

export function allowedSlots(index: SkillIndex, audience: Audience): (slot: number) => boolean {
  return (slot) => {
    const profile = index.at(slot);
    return profile !== undefined && audience.standIn(profile.skill) !== undefined;
  };
}

/** Scores the skills that any query puts forward, best first. */
export function rankSkills({ index, queries, audience, weights, proposed, named }: Search): Ranked {
  const allows = allowedSlots(index, audience);
  const weigh = (count: number) => (query: Queries["request"]) => new Evidence(index, query, allows, weights, count);
  const request = weigh(T.n0 ?? 24)(queries.request);
  const clauses = weights.intent > 0 ? queries.clauses.map(weigh(T.n1 ?? 8)) : [];
  const history = weights.history > 0 ? queries.history.map(weigh(T.n1 ?? 8)) : [];

  const slots = new Set([
    ...[request, ...clauses, ...history].flatMap(({ shortlist }) => shortlist),
    ...proposed,
    ...named.flatMap((name) => index.get(name)?.slot ?? []),
  ]);
  const rows = [...slots].filter(allows).map((slot): Row => {
    const profile = index.at(slot) as Profile;
    const [keywords, vectors] = [request.keywords(profile), request.vectors(profile)];
    const parts = { keywords, vectors, history: 0, intent: 0, learned: 0, avoid: 0, domain: 0, named: 0 };
    return { profile, parts, score: keywords + vectors };
  });

  addHistory(rows, history, weights);
  addIntents(rows, clauses, weights);
  rows.sort(byScore);
  for (const [place, row] of rows.entries()) {
    const { serves, mistakes } = row.profile;
    if (place < COMPARED_WITH_SAMPLES)
      add(row, "learned", weights.learned * (T.lw ?? 1) * closest(serves, request, index) ** (T.lp ?? 3));
    const doubt = Math.max(closest(mistakes, request, index) ** 2, crossesBoundary(row.profile, request, index));
    add(row, "avoid", -Math.min(1, weights.avoid * 0.8 * doubt) * row.score);
  }
  const best = bestOf(rows);
  // Twice the best score keeps it first, and sure, whatever a domain adds to another skill.
  for (const row of rows) if (named.includes(row.profile.skill.name)) add(row, "named", 2 * best + 1);

  const scored = new Map<string, Scored>();
  for (const { profile, parts, score } of rows.sort(byScore)) {
    const skill = audience.standIn(profile.skill);
    if (skill && !scored.has(skill.name)) scored.set(skill.name, { skill, score, parts, source: profile.skill });
  }
  return { scored: [...scored.values()], unserved: closest(index.unserved, request, index) };
}

/** Each message counts for less the more that has been said since, so "yes" keeps a subject and a new one ends it. */
function addHistory(rows: Row[], history: Evidence[], weights: Weights): void {
  const fade = (strength: number) => 1 / (1 + (strength / (T.hs ?? 1.5)) ** (T.hp ?? 2));
  let carry = weights.history * (T.h0 ?? 0.9) * fade(bestOf(rows));
  for (const message of history) {
    let best = 0;
    for (const row of rows) {
      const total = message.total(row.profile);
      best = Math.max(best, total);
      add(row, "history", carry * total);
    }
    carry *= (T.hd ?? 0.9) * fade(best * (T.hf ?? 0.6));
  }
}

/** Lifts the best skills for each clause to near the top, the nearer the more clearly that clause asks for them. */
function addIntents(rows: Row[], clauses: Evidence[], weights: Weights): void {
  const top = bestOf(rows);
  const lifted = rows.map(({ score }) => score);
  for (const clause of clauses) {
    const totals = rows.map((row) => clause.total(row.profile) + (T.cw ?? 0.4) * row.score);
    const best = Math.max(...totals);
    if (best === 0) continue;
    const height = top * Math.min(T.cmax ?? 0.99, (best / ((1 + (T.cw ?? 0.4)) * top)) ** (T.cp ?? 0.4) * (T.ch ?? 1));
    for (const [at, total] of totals.entries())
      lifted[at] = Math.max(lifted[at] ?? 0, height * (total / best) ** (T.cs ?? 1.3));
  }
  for (const [at, row] of rows.entries()) add(row, "intent", weights.intent * ((lifted[at] ?? 0) - row.score));
}

/** From 0, to 1 when the request repeats one of the samples. */
function closest(samples: readonly Sample[], request: Evidence, index: SkillIndex): number {
  if (samples.length === 0) return 0;
  const rarities = new Map([...request.words].map((word) => [word, index.keywords.rarity(word)]));
  const mass = [...rarities.values()].reduce((sum, rarity) => sum + rarity, 0);
  const itself = request.similarity?.(request.query.vector) || 1;
  let closest = 0;
  for (const { words, vector } of samples) {
    let shared = 0;
    let count = 0;
    for (const word of words) {
      shared += rarities.get(word) ?? 0;
      if (rarities.has(word)) count++;
    }
    const byWords = count === 0 ? 0 : Math.sqrt((shared / mass) * (count / words.size));
    const byMeaning = vector && request.similarity ? request.similarity(vector) / itself : byWords;
    closest = Math.max(closest, (T.mw ?? 0.3) * byWords + (1 - (T.mw ?? 0.3)) * byMeaning);
  }
  return Math.min(1, closest);
}

/** From 0 to 1: how much better the skill's `whenNotToUse` describes the request than its own text does. */
function crossesBoundary({ boundary, slot }: Profile, request: Evidence, index: SkillIndex): number {
  if (!boundary) return 0;
  let crossed = 0;
  for (const word of boundary.words)
    if (request.words.has(word)) crossed += (request.query.terms.get(word) ?? 0) * index.keywords.rarity(word);
  const nearer = request.similarity
    ? request.similarity(boundary.vector) - request.similarity(index.vectors.get(slot))
    : 0;
  const doubt = crossed + 3 * Math.max(0, nearer);
  return doubt / (doubt + 0.7);
}

function add(row: Row, part: keyof ScoreParts, amount: number): void {
  row.parts[part] += amount;
  row.score += amount;
}

const bestOf = (rows: Row[]) => rows.reduce((best, { score }) => Math.max(best, score), 0);
const byScore = (a: Row, b: Row) => b.score - a.score || a.profile.slot - b.profile.slot;
