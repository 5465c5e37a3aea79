import type { SkillSpec } from "../tools/skill-spec.js";

export interface Candidate {
  name: string;
  /** Zero means no evidence. Scores compare within one selection, and are not probabilities. */
  score: number;
}

/** Which domains a request belongs to, and which tier said so. */
export interface Routing {
  domains: string[];
  decidedBy: "rules" | "similarity" | "model" | "none";
  /** Rules and similarity disagreed or were both unsure, so the arbiter was asked if there is one. */
  contested?: boolean;
}

export interface Selection extends Routing {
  /** What the model is offered. Empty when nothing fits. */
  skills: Candidate[];
  /** The best ten, whatever was offered. */
  ranking: Candidate[];
  /** Whether the first of `skills` fits well and is clearly ahead of the rest. */
  sure: boolean;
  /** The embedder failed or was late, so keywords alone made this selection. */
  degraded: boolean;
}

/** What earned or cost a skill its score. The parts add up to it. */
export interface ScoreParts {
  /** Words shared with the request, or related to its words. */
  keywords: number;
  /** Closeness of meaning, by the embedder. */
  vectors: number;
  /** Words and meaning shared with earlier messages. */
  history: number;
  /** It is among the best for one part of a request that asks for several things. */
  intent: number;
  /** Closeness to the nearest request that it is known to serve: an example, or confirmed feedback. */
  learned: number;
  /** Closeness to its `whenNotToUse`, or to a request for which it was a wrong pick. Never positive. */
  avoid: number;
  domain: number;
  /** The request names it outright. */
  named: number;
}

export interface Scored {
  skill: SkillSpec;
  score: number;
  parts: ScoreParts;
  /** The skill whose text matched: itself, one of its children, or an archived skill that it replaces. */
  source: SkillSpec;
}

/** The skills that one caller can be offered. */
export interface Audience {
  /** What is offered when this skill matches: itself, its gateway, its replacement, or nothing. */
  standIn(skill: SkillSpec): SkillSpec | undefined;
  /** The skill that is offered for a name, by the same rule. */
  get(name: string): SkillSpec | undefined;
  list(limit?: number): SkillSpec[];
}

export interface DomainSettings {
  /** What the domain covers. Only the arbiter reads it. */
  description?: string;
  /** A request that holds one of these words belongs to the domain. */
  keywords?: readonly string[];
  /** A read-only skill that is also offered when a request is in the domain and no skill clearly fits. */
  defaultSkill?: string;
}
