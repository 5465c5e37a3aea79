export interface Candidate {
  name: string;
  score: number;
}

/** Which domains a request belongs to, and which tier said so. */
export interface Routing {
  domains: string[];
  decidedBy: "rules" | "similarity" | "model" | "none";
}

export interface Selection extends Routing {
  /** What the model is offered. Empty when nothing fits. */
  skills: Candidate[];
  /** The best ten, whatever was offered. */
  ranking: Candidate[];
  /** Whether the best skill is clearly ahead of the rest. */
  sure: boolean;
}

export interface DomainSettings {
  /** A request that holds one of these words belongs to the domain. */
  keywords?: readonly string[];
}
