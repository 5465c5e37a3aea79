export type { Learned, LearnInput, WrittenExamples } from "./lessons.js";
export {
  DEFAULT_THRESHOLDS,
  DEFAULT_WEIGHTS,
  type RouterOptions,
  type Thresholds,
  type Weights,
} from "./router-options.js";
export type { Candidate, DomainSettings, Routing, ScoreParts, Selection } from "./selection.js";
export { type LocalEmbeddingsOptions, localEmbeddings } from "./vectors/local-embeddings.js";
