export type { CheckCallOptions, ProposedCall } from "./check-call.js";
export {
  createSkillLibrary,
  type SelectOptions,
  type SkillLibrary,
  type SkillLibraryOptions,
} from "./skill-library.js";
