import { existsSync } from "node:fs";
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { readTuning, type Tuning } from "../eval/learn/tuning.js";
import type { ProjectConfig } from "../eval/project-config.js";
import { userWithEveryRole } from "../eval/stand-in.js";
import { loadSkills } from "../library/loaders/load-skills.js";
import { createSkillLibrary, type SkillLibrary, type SkillLibraryOptions } from "../library/skill-library.js";
import type { User } from "../tools/skill-spec.js";
import { required } from "./command.js";
import { connectEmbeddings } from "./connect.js";
import { whileWaiting } from "./terminal.js";

export const WORK_FOLDER = ".skillgraph";
/** No user is waiting, and a late vector would change a measurement. */
const EMBED_TIMEOUT_MS = 120_000;

type Model = string | BaseChatModel;

/** The project's configuration with the flags laid over it. A `--no-` flag gives `false`. */
export interface Settings extends Omit<ProjectConfig, "embeddings" | "model"> {
  embeddings?: ProjectConfig["embeddings"] | false;
  model?: Model | Model[] | false;
  role?: string[];
  json?: boolean;
  /** The configuration alone. */
  configured: ProjectConfig;
}

export function modelsOf({ model }: Settings): Model[] {
  return model ? [model].flat() : [];
}

export async function libraryOptionsOf(settings: Settings): Promise<SkillLibraryOptions> {
  const { embeddings, library, learned, configured } = settings;
  const skills = await loadSkills(required(settings.skills, "skills"));
  // The configuration may name the file before the first `learn` has written it.
  const hasTuning = learned !== undefined && (learned !== configured.learned || existsSync(learned));
  const tuning: Tuning = hasTuning ? await readTuning(learned) : {};
  return {
    ...library,
    skills,
    embeddings: embeddings ? await connectEmbeddings(embeddings) : undefined,
    embedTimeoutMs: EMBED_TIMEOUT_MS,
    vectorStore: embeddings ? library?.vectorStore : undefined,
    learned: tuning.learned ?? library?.learned,
    weights: { ...library?.weights, ...tuning.weights },
    thresholds: { ...library?.thresholds, ...tuning.thresholds },
  };
}

export async function openProject(settings: Settings): Promise<{ library: SkillLibrary; user: User }> {
  const options = await libraryOptionsOf(settings);
  const library = await whileWaiting(`Indexing ${options.skills.length} skills`, createSkillLibrary(options));
  return { library, user: userOf(settings) ?? userWithEveryRole(library) };
}

/** For commands that do not search, and so need neither vectors nor lessons. */
export async function openCatalog(settings: Settings): Promise<SkillLibrary> {
  return (await openProject({ ...settings, embeddings: false, learned: undefined })).library;
}

export function userOf({ role }: Settings): User | undefined {
  return role && { id: "developer", roles: role };
}
