import type { EmbeddingsInterface } from "@langchain/core/embeddings";
import {
  type AnyTool,
  createSkillLibrary,
  defineSkill,
  localEmbeddings,
  type SkillLibraryOptions,
  type SkillSettings,
} from "skillgraph";
import { chores } from "./chat.js";

export const miniLm = localEmbeddings({ model: "Xenova/all-MiniLM-L6-v2" });

export const names = (candidates: readonly { name: string }[]) => candidates.map(({ name }) => name);

export const skill = (name: string, description: string, settings: SkillSettings = {}) =>
  defineSkill({ name, description, effect: "read", run: () => name, ...settings });

/** These skills among enough others that the library has to search. */
export const libraryWith = (skills: AnyTool[], options: Partial<SkillLibraryOptions> = {}) =>
  createSkillLibrary({ skills: [...chores(), ...skills], vectorCache: false, ...options });

/** The real model, with a record of what it embedded and a switch that breaks it. */
export function watchedEmbeddings(model = "watched") {
  const watched = {
    model,
    documents: [] as string[],
    fault: undefined as (() => Promise<number[]>) | undefined,
    async embedDocuments(texts: string[]) {
      if (watched.fault) return Promise.all(texts.map(watched.fault));
      watched.documents.push(...texts);
      return miniLm.embedDocuments(texts);
    },
    embedQuery: (text: string): Promise<number[]> => watched.fault?.() ?? miniLm.embedQuery(text),
  };
  return watched satisfies EmbeddingsInterface;
}
