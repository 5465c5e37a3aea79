import type { SkillLibrary } from "../../library/skill-library.js";
import type { CallTrace, TurnTrace } from "../../library/trace.js";
import { standInFor } from "../stand-in.js";
import { type CanaryVerdict, ENOUGH_LABELLED, judgeCanary } from "./judge-canary.js";
import { confirmedSkills, isReal, type Placement, placeTurn, STAGES, type Stage, skillCalls } from "./place-turn.js";
import { type Label, type ReadTracesOptions, readTraces, type TraceCounts } from "./read-traces.js";
import { type SkillStats, SkillTally } from "./skill-tally.js";

const MOST_BAD_TURNS_KEPT = 1000;

export interface BadTurn extends Placement, Pick<TurnTrace, "requestId" | "input"> {}

export interface TraceStatsOptions extends ReadTracesOptions {
  /** Needed for canaries, and to find the skills that were never even offered. */
  library?: SkillLibrary;
  /** Labelled calls that a canary needs. Default: 50. */
  minLabelled?: number;
  /** Called for every bad turn. The result keeps only the first 1,000. */
  onBadTurn?(turn: BadTurn): void;
}

export interface TraceStats extends TraceCounts {
  format: 1;
  type: "stats";
  askedAgain: number;
  /** Turns that were ranked by keywords alone because the embedder failed. */
  degraded: number;
  /** The most called comes first. */
  skills: SkillStats[];
  neverChosen: { skill: string; offered: number }[];
  stages: Record<Stage, number>;
  badTurns: BadTurn[];
  canaries: CanaryVerdict[];
}

/** Streams trace files. Memory grows with the number of skills, not of records. */
export async function traceStats(
  paths: string | readonly string[],
  options: TraceStatsOptions = {},
): Promise<TraceStats> {
  const { library, minLabelled = ENOUGH_LABELLED, onBadTurn } = options;
  const specs = library?.registry.all() ?? [];
  const tallies = new Map<string, SkillTally>();
  const timesOffered = new Map(specs.map(({ name }) => [name, 0]));
  const gatewayOf = new Map<string, string>();
  const stages = Object.fromEntries(STAGES.map((stage) => [stage, 0])) as Record<Stage, number>;
  const badTurns: BadTurn[] = [];
  const flagged = { askedAgain: 0, degraded: 0 };
  const standIn = (name: string) => (library ? standInFor(library, name) : (gatewayOf.get(name) ?? name));

  function tallyOf({ skill, version }: CallTrace): SkillTally {
    const key = `${version ?? ""}\n${skill}`;
    const tally = tallies.get(key) ?? new SkillTally(skill, version ?? null);
    tallies.set(key, tally);
    return tally;
  }

  function visit(turn: TurnTrace, label: Label | undefined): void {
    if (turn.askedAgain) flagged.askedAgain++;
    if (turn.degraded) flagged.degraded++;
    for (const name of turn.offered) timesOffered.set(name, (timesOffered.get(name) ?? 0) + 1);
    const calls = skillCalls(turn).filter(isReal);
    for (const call of calls) {
      tallyOf(call).add(call);
      if (call.gateway) gatewayOf.set(call.skill, call.gateway);
    }
    const placement = placeTurn(turn, label, standIn);
    if (label) for (const tally of new Set(calls.map(tallyOf))) judge(tally, turn, label, placement);
    if (!placement) return;
    const badTurn = { ...placement, requestId: turn.requestId, input: turn.input };
    stages[placement.stage]++;
    if (badTurns.length < MOST_BAD_TURNS_KEPT) badTurns.push(badTurn);
    onBadTurn?.(badTurn);
  }

  const counts = await readTraces([paths].flat(), visit, options);
  const skills = [...tallies.values()].map((tally) => tally.stats());
  const chosen = new Set([...skills.map(({ skill }) => skill), ...gatewayOf.values()]);
  const isInUse = (name: string) => !library || (library.get(name) && library.get(name)?.status !== "archived");
  return {
    format: 1,
    type: "stats",
    ...counts,
    ...flagged,
    skills: skills.sort((a, b) => b.calls - a.calls || a.skill.localeCompare(b.skill)),
    neverChosen: [...timesOffered]
      .filter(([name]) => !chosen.has(name) && isInUse(name))
      .map(([skill, offered]) => ({ skill, offered }))
      .sort((a, b) => b.offered - a.offered || a.skill.localeCompare(b.skill)),
    stages,
    badTurns,
    canaries: specs.filter(({ status }) => status === "canary").map((skill) => judgeCanary(skill, skills, minLabelled)),
  };
}

function judge({ skill, judged }: SkillTally, turn: TurnTrace, label: Label, placement: Placement | undefined): void {
  const gateway = turn.calls.find((call) => call.skill === skill)?.gateway;
  const wasWanted = confirmedSkills(turn, label)?.some((name) => name === skill || name === gateway);
  const blamesAnother = placement?.skill !== skill && placement?.stage !== "wrong-reply";
  judged.labelled++;
  if (wasWanted && (!placement || blamesAnother)) judged.right++;
  if (!wasWanted && label.expected?.length) judged.taken++;
}
