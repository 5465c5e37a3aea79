import { z } from "zod/v4";
import type { RoutingSettings, SkillSettings } from "../../../tools/skill-spec.js";

export const word = z.string().min(1);
/** YAML does not split a list at a Chinese comma, so `[会议，房间]` would be one word that nothing matches. */
export const words = z.array(word.regex(/^[^，、]*$/));
const sentences = z.array(word);

/** A JSON Schema, whose keys are read exactly as they are written. */
export const jsonSchema = z.looseObject({}).meta({ passThrough: true });

export const functionName = word.describe("An export of the handler, or of another module: ./file.ts#name.");

export const localText = z.union([z.string(), z.strictObject({ en: z.string(), zh: z.string() }).partial()]);

export const editorKeys = {
  $schema: z.string().describe("For editors."),
  formatVersion: z.int().min(1).max(1).describe("The version of this file format. Default: 1."),
};

/** How a skill or a gateway is found, and by whom. */
export const routingKeys = {
  description: z.string().describe("What it does. The model reads this, and it is searched."),
  whenToUse: z.union([z.string(), sentences]).describe("Requests that it serves."),
  whenNotToUse: z.union([z.string(), sentences]).describe("Requests that look alike but belong to another skill."),
  examples: sentences.describe("Requests in users' words, in any language. Searched, and not shown to the model."),
  tags: words.describe("More words to find it by."),
  domain: word.describe("The group that it belongs to."),
  searchText: z.string().describe("Longer text that is searched by keyword, and not shown to the model."),
  version: word,
  status: z.enum(["canary", "active", "archived"]).describe("Default: active."),
  canaryShare: z.number().min(0).max(1).describe("For a canary: the share of users who can be offered it."),
  archivedReason: z.string(),
  replacedBy: word.describe("For an archived skill: the skill that its requests go to."),
  roles: words.describe("Any one of these suffices. Default: everyone."),
} satisfies Record<keyof RoutingSettings | "roles", z.ZodType>;

/** The settings that need no code, which catalogs and SKILL.md files may carry too. */
export const plainKeys = {
  ...routingKeys,
  effect: z.enum(["read", "write"]).describe("Whether it changes anything. Default: write."),
  requires: words.describe("Skills that must have succeeded earlier in the thread."),
  idempotent: z.boolean().describe("A write that is safe to send again with the same idempotency key."),
  timeoutMs: z.int().min(1).describe("The deadline for each attempt."),
  retries: z.int().min(0).describe("Further attempts, for reads and idempotent writes."),
  approval: z.union([z.boolean(), word]),
  rateLimit: z.strictObject({ calls: z.int().min(1), perMs: z.int().min(1) }).describe("Counted for each user."),
} satisfies Record<Exclude<keyof SkillSettings, "params" | "fallbacks" | "reconcile">, z.ZodType>;

type Prose = string | string[] | undefined;

/** The two `when_` fields may be written as lists. */
export function joinProse<Read extends { whenToUse?: Prose; whenNotToUse?: Prose }>(read: Read) {
  const { whenToUse, whenNotToUse, $schema: _editor, formatVersion: _version, ...rest } = read as Read & EditorKeys;
  const join = (prose: Prose) => (Array.isArray(prose) ? prose.join("\n") : prose);
  return { ...rest, whenToUse: join(whenToUse), whenNotToUse: join(whenNotToUse) };
}

type EditorKeys = { $schema?: string; formatVersion?: number };
