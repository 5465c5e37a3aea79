import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import pLimit from "p-limit";
import { writeExamples } from "../retrievers/consult-model.js";
import type { WrittenExamples } from "../retrievers/lessons.js";
import type { SkillSpec } from "../tools/skill-spec.js";

const CALLS_AT_ONCE = 4;
const TIMEOUT_MS = 120_000;

export interface EnrichOptions {
  model: BaseChatModel;
  /** Requests to write for each skill in each language. Default: 5. */
  count?: number;
  /** Default: English and Chinese. */
  languages?: readonly string[];
}

export interface Enrichment {
  written: WrittenExamples[];
  /** Skills that the model failed on. The next call tries them again. */
  failed: { skill: string; reason: string }[];
}

export async function enrich(
  skills: readonly SkillSpec[],
  { model, count = 5, languages = ["English", "Chinese"] }: EnrichOptions,
): Promise<Enrichment> {
  const results = await pLimit(CALLS_AT_ONCE).map(skills, (skill) =>
    writeExamples(skill, count, languages, { model, timeoutMs: TIMEOUT_MS }).catch((error) => ({
      skill: skill.name,
      reason: String(error),
    })),
  );
  return {
    written: results.filter((result) => "examples" in result),
    failed: results.filter((result) => "reason" in result),
  };
}
