import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { Language } from "../conversation.js";
import type { Phrases } from "./phrases.js";

/** A library's options for checking calls. */
export interface CheckOptions {
  /** Replaces any of the things that the package says to users. */
  phrases?: { [In in Language]?: Partial<Phrases> };
  /** What may clear a name or a choice that the user put in other words. `false` allows nothing to. */
  paraphrase?: false | Paraphrase;
}

export interface Paraphrase {
  /** Default: the library's. */
  embeddings?: EmbeddingsInterface;
  /** A model that lists other ways to say each such value. It is never shown the conversation. */
  secondLook?: BaseChatModel;
}
