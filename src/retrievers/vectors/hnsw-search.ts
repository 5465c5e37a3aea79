import { setImmediate as pause } from "node:timers/promises";
import type { HierarchicalNSW } from "hnswlib-node";
import type { NearestSearch, VectorChange } from "./vector-index.js";
import { toList, type Vector } from "./vector-math.js";

const LINKS = 16;
const BUILD_EFFORT = 64;
/** The least; a search for more results than this takes more. Keywords find most of what it misses. */
const SEARCH_EFFORT = 12;
const POINTS_BETWEEN_PAUSES = 64;

/**
 * An approximate search in native code. The library kills the process on a filter that throws and on a corrupt
 * file, so it is given neither: results are filtered afterwards, and the graph is built from the cached vectors.
 */
export class HnswSearch implements NearestSearch {
  readonly #live = new Set<number>();

  private constructor(private readonly graph: HierarchicalNSW) {}

  /** Undefined when hnswlib-node is not installed, or did not compile. */
  static async open(dimensions: number): Promise<HnswSearch | undefined> {
    const library = await import("hnswlib-node").catch(() => undefined);
    if (!library) return undefined;
    const graph = new library.default.HierarchicalNSW("ip", dimensions);
    graph.initIndex(1024, LINKS, BUILD_EFFORT);
    graph.setEf(SEARCH_EFFORT);
    return new HnswSearch(graph);
  }

  async update(changes: readonly VectorChange[]): Promise<void> {
    for (const [at, { slot, vector }] of changes.entries()) {
      if (slot >= this.graph.getMaxElements() || this.graph.getCurrentCount() === this.graph.getMaxElements())
        this.graph.resizeIndex(Math.ceil(1.5 * Math.max(slot, this.graph.getMaxElements())));
      if (vector) {
        this.graph.addPoint(toList(vector), slot);
        this.#live.add(slot);
      } else if (this.#live.delete(slot)) this.graph.markDelete(slot);
      // Building a large graph takes seconds, and requests are served meanwhile.
      if ((at + 1) % POINTS_BETWEEN_PAUSES === 0) await pause();
    }
  }

  async search(query: Vector, count: number): Promise<number[]> {
    return this.graph.searchKnn(toList(query), Math.min(count, this.#live.size)).neighbors;
  }
}
