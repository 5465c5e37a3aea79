import { closest, crossesBoundary } from "./closeness.js";
import { Evidence, type Queries } from "./evidence.js";
import type { Weights } from "./router-options.js";
import type { Audience, Scored, ScoreParts } from "./selection.js";
import type { Profile, SkillIndex } from "./skill-index.js";

/** The skills that keywords put forward for the request, and for each clause or earlier message. */
const SHORTLIST = 20;
const SIDE_SHORTLIST = 6;
const FEWEST_SCORED = 24;
const COMPARED_WITH_SAMPLES = 12;
/** A message whose best score is this halves what came before it. */
const NEW_SUBJECT = 1.5;
const HISTORY_DECAY = 0.83;
const ASSISTANT_SHARE = 0.65;
/** How much the whole request counts in choosing a skill for one clause. */
const CONTEXT_SHARE = 0.2;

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
  /** The same for the requests that the best skill is known to serve. */
  nearest: number;
  /** About how many words the request has. */
  words: number;
  hasVectors: boolean;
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
  const request = weigh(SHORTLIST)(queries.request);
  const clauses = weights.intent > 0 ? queries.clauses.map(weigh(SIDE_SHORTLIST)) : [];
  const history = weights.history > 0 ? queries.history.map(weigh(SIDE_SHORTLIST)) : [];

  const slots = new Set([
    ...[request, ...clauses, ...history].flatMap(({ shortlist }) => shortlist),
    ...proposed,
    ...named.flatMap((name) => index.get(name)?.slot ?? []),
  ]);
  // Filled up with skills that match nothing, so that a ranking is never short and a small library is all there.
  if (slots.size < FEWEST_SCORED)
    for (const { name } of audience.list(SHORTLIST)) slots.add(index.get(name)?.slot ?? -1);
  const rows = [...slots].filter(allows).map((slot): Row => {
    const profile = index.at(slot) as Profile;
    const [keywords, vectors] = [request.keywords(profile), request.vectors(profile)];
    const parts = { keywords, vectors, history: 0, intent: 0, learned: 0, avoid: 0, domain: 0, named: 0 };
    return { profile, parts, score: keywords + vectors };
  });

  const alone = rows.map(({ score }) => score);
  addHistory(rows, history, queries, weights);
  addIntents(rows, clauses, history.length > 0 ? alone : [], weights);
  rows.sort(byScore);
  for (const [place, row] of rows.entries()) {
    const { serves, mistakes } = row.profile;
    if (place < COMPARED_WITH_SAMPLES) add(row, "learned", weights.learned * closest(serves, request) ** 6);
    const doubt = Math.max(closest(mistakes, request) ** 2, crossesBoundary(row.profile, request));
    add(row, "avoid", -Math.min(1, weights.avoid * 0.9 * doubt) * row.score);
  }
  const best = bestOf(rows);
  // Twice the best score keeps it first, and sure, whatever a domain adds to another skill.
  for (const row of rows) if (named.includes(row.profile.skill.name)) add(row, "named", 2 * best + 1);

  const scored = new Map<string, Scored>();
  for (const { profile, parts, score } of rows.sort(byScore)) {
    const skill = audience.standIn(profile.skill);
    if (skill && !scored.has(skill.name)) scored.set(skill.name, { skill, score, parts, source: profile.skill });
  }
  const [first] = rows;
  const nearest = first ? closest(first.profile.serves, request) : 0;
  return {
    scored: [...scored.values()],
    nearest,
    hasVectors: request.similarity !== undefined && weights.vectors > 0,
    unserved: closest(index.unserved, request),
    words: request.query.terms.size / 1.5,
  };
}

/** Each message counts for less the more that has been said since, so "yes" keeps a subject and a new one ends it. */
function addHistory(rows: Row[], history: Evidence[], queries: Queries, weights: Weights): void {
  const fade = (strength: number) => 1 / (1 + (strength / NEW_SUBJECT) ** 2.5);
  let carry = weights.history * 1.1 * fade(bestOf(rows));
  for (const [age, message] of history.entries()) {
    const share = carry * (queries.history[age]?.byUser ? 1 : ASSISTANT_SHARE);
    let best = 0;
    for (const row of rows) {
      const total = message.total(row.profile);
      best = Math.max(best, total);
      add(row, "history", share * total);
    }
    carry *= HISTORY_DECAY * fade(0.6 * best);
  }
}

/**
 * Lifts the best skills for each clause to near the top: the nearer, the more clearly that clause asks for them.
 * The request without its history is treated likewise, so that an old subject cannot fill the list.
 */
function addIntents(rows: Row[], clauses: Evidence[], alone: number[], weights: Weights): void {
  const top = bestOf(rows);
  const lifted = rows.map(({ score }) => score);
  const views = clauses
    .map((clause) => rows.map((row) => (clause.total(row.profile) + CONTEXT_SHARE * row.score) / (1 + CONTEXT_SHARE)))
    .map((totals) => ({ totals, best: Math.max(0, ...totals) }))
    .sort((a, b) => b.best - a.best);
  const winners: number[] = [];
  function lift(totals: number[], best: number, discount: number) {
    const height = top * Math.min(0.99, (best / top) ** 0.26) * discount;
    for (let at = 0; at < totals.length; at++) {
      const share = (totals[at] as number) / best;
      if (share > 0.4) lifted[at] = Math.max(lifted[at] ?? 0, height * share * Math.sqrt(share));
    }
  }
  for (const { totals, best } of views) {
    // A clause that a stronger clause's skill also serves is more often a detail than another request.
    const served = Math.max(0, ...winners.map((at) => (totals[at] ?? 0) / (best || 1)));
    lift(totals, best, 1 - 0.17 * served ** 3);
    winners.push(totals.indexOf(best));
  }
  lift(alone, Math.max(0, ...alone), 0.97);
  for (const [at, row] of rows.entries()) add(row, "intent", weights.intent * ((lifted[at] ?? 0) - row.score));
}

function add(row: Row, part: keyof ScoreParts, amount: number): void {
  if (amount === 0) return;
  row.parts[part] += amount;
  row.score += amount;
}

const bestOf = (rows: Row[]) => rows.reduce((best, { score }) => Math.max(best, score), 0);
const byScore = (a: Row, b: Row) => b.score - a.score || a.profile.slot - b.profile.slot;
