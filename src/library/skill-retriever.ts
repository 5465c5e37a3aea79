import { Document } from "@langchain/core/documents";
import { BaseRetriever, type BaseRetrieverInput } from "@langchain/core/retrievers";
import type { User } from "../tools/skill-spec.js";
import type { SkillLibrary } from "./skill-library.js";

export interface SkillRetrieverInput extends BaseRetrieverInput {
  library: SkillLibrary;
  /** Whose skills to search. Without one, skills that need a role are left out. */
  user?: User;
}

export interface SkillMetadata extends Record<string, unknown> {
  name: string;
  score: number;
  domain?: string;
  effect: "read" | "write";
}

/** The skills that a request would be offered, as documents, best first. */
export class SkillRetriever extends BaseRetriever<SkillMetadata> {
  override lc_namespace = ["skillgraph", "retrievers"];
  readonly #library: SkillLibrary;
  readonly #user?: User;

  constructor({ library, user, ...fields }: SkillRetrieverInput) {
    super(fields);
    this.#library = library;
    this.#user = user;
  }

  override async _getRelevantDocuments(query: string): Promise<Document<SkillMetadata>[]> {
    const { skills } = await this.#library.select(query, { user: this.#user });
    return skills.flatMap(({ name, score }) => {
      const skill = this.#library.get(name);
      if (!skill) return [];
      const metadata = { name, score, domain: skill.domain, effect: skill.effect };
      return new Document({ id: name, pageContent: skill.description || name, metadata });
    });
  }
}
