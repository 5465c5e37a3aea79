import { Document } from "@langchain/core/documents";
import type { VectorStoreInterface } from "@langchain/core/vectorstores";
import { uuidOf } from "../../tools/json.js";
import type { NearestSearch, VectorChange } from "./vector-index.js";
import { toList, type Vector } from "./vector-math.js";

export type SkillVectorStore = Pick<VectorStoreInterface, "addVectors" | "similaritySearchVectorWithScore"> &
  Partial<Pick<VectorStoreInterface, "delete">>;

/** Only the store's order is used, because its scores may be distances or similarities, on any scale. */
export class StoreSearch implements NearestSearch {
  readonly #slots = new Map<string, number>();

  constructor(private readonly store: SkillVectorStore) {}

  async update(changes: readonly VectorChange[]): Promise<void> {
    const gone = changes.filter(({ name, vector }) => !vector && this.#slots.delete(name));
    // Many stores cannot delete. What they keep is ignored when it turns up.
    if (gone.length > 0) await this.store.delete?.({ ids: gone.map(({ name }) => uuidOf(name)) }).catch(() => {});

    // An id is the same on every start, so that a store overwrites its old entry.
    const added = changes.flatMap(({ name, slot, vector }) => (vector ? { name, slot, vector, id: uuidOf(name) } : []));
    if (added.length === 0) return;
    await this.store.addVectors(
      added.map(({ vector }) => toList(vector)),
      added.map(({ name, id }) => new Document({ id, pageContent: name, metadata: { skill: name } })),
      { ids: added.map(({ id }) => id) },
    );
    for (const { name, slot } of added) this.#slots.set(name, slot);
  }

  async search(query: Vector, count: number): Promise<number[]> {
    if (this.#slots.size === 0) return [];
    const hits = await this.store.similaritySearchVectorWithScore(toList(query), Math.min(count, this.#slots.size));
    return [...new Set(hits.flatMap(([{ metadata }]) => this.#slots.get(metadata.skill) ?? []))];
  }
}
