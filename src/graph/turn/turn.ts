import type { Routing } from "../../retrievers/selection.js";

/** The version of what we keep in checkpoints and on messages. */
export const FORMAT = 1;

/** What is known about the user's current request. */
export interface Turn {
  format: typeof FORMAT;
  id: string;
  /** Rounds of calls made so far. */
  round: number;
  /** Uses of `find_skills` so far. */
  searches: number;
  routing: Routing;
  /** The skills that are bound, in their order. Undefined until retrieval has run. */
  offered?: string[];
}
