export type { CheckCallOptions, ProposedCall } from "./check-call.js";
export type { Enrichment, EnrichOptions } from "./enrich.js";
export type { ExplainedCandidate, ExplainedSkill, ExplainOptions, Explanation } from "./explain.js";
export * from "./loaders/index.js";
export type { LibraryUpdate } from "./skill-library.js";
export {
  createSkillLibrary,
  type SelectOptions,
  type SkillLibrary,
  type SkillLibraryOptions,
} from "./skill-library.js";
export { type SkillMetadata, SkillRetriever, type SkillRetrieverInput } from "./skill-retriever.js";
export type { CallTrace, Feedback, FeedbackTrace, TraceRecord, TurnTrace } from "./trace.js";
