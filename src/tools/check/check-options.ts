import type { Language } from "../conversation.js";
import type { Phrases } from "./phrases.js";

/** A library's options for checking calls. */
export interface CheckOptions {
  /** Replaces any of the things that the package says to users. */
  phrases?: { [In in Language]?: Partial<Phrases> };
}
