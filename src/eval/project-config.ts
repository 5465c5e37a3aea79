import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { SkillLibraryOptions } from "../library/skill-library.js";

/** What `skillgraph.config.json` holds, or `skillgraph.config.ts` exports by default. A flag overrides its setting. */
export interface ProjectConfig {
  /** Anything that `loadSkills` takes. */
  skills?: string;
  cases?: string;
  /** `chat` writes here, and `stats` and `learn` read it. */
  traces?: string;
  /** `learn` writes here, and every command that searches reads it once it exists. */
  learned?: string;
  /** `"local"`, a Hugging Face model or its folder, `"openai:MODEL"`, or any LangChain `Embeddings`. */
  embeddings?: string | EmbeddingsInterface;
  /** A model's name on an OpenAI-compatible server, or any LangChain chat model. */
  model?: string | BaseChatModel;
  systemPrompt?: string;
  /** Whatever else the application gives to `createSkillLibrary`, so that the commands measure what it runs. */
  library?: Omit<SkillLibraryOptions, "skills" | "embeddings">;
}
