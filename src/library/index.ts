export type { CheckCallOptions, ProposedCall } from "./check-call.js";
export * from "./loaders/index.js";
export {
  createSkillLibrary,
  type SelectOptions,
  type SkillLibrary,
  type SkillLibraryOptions,
} from "./skill-library.js";
export { type SkillMetadata, SkillRetriever, type SkillRetrieverInput } from "./skill-retriever.js";
export type { CallTrace, Feedback, FeedbackTrace, TraceRecord, TurnTrace } from "./trace.js";
