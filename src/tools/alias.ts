import { fingerprint } from "./json.js";

export const FIND_SKILLS = "find_skills";
export const READ_RESULT = "read_result";

const MAX_LENGTH = 64;
/** What OpenAI, Anthropic, Gemini and Bedrock all accept. */
const PROVIDER_SAFE = /^[A-Za-z][\w-]{0,63}$/;

/**
 * The name a model sees. It depends on the skill's name alone, so a stored transcript keeps its meaning
 * when the library around it changes. The library maps it back.
 */
export function aliasOf(name: string): string {
  if (PROVIDER_SAFE.test(name) && name !== FIND_SKILLS && name !== READ_RESULT) return name;
  const stem = name.replace(/[^A-Za-z0-9]+/g, "_").replace(/^_|_$/g, "");
  // Where the stem says little (Chinese, or cut short), the suffix alone must tell many names apart.
  const stemIsFaithful = /^[ -~]{1,53}$/.test(name);
  const suffix = fingerprint(name).slice(0, stemIsFaithful ? 5 : 12);
  const start = /^[A-Za-z]/.test(stem) ? stem : `skill${stem}`;
  return `${start.slice(0, MAX_LENGTH - suffix.length - 1)}_${suffix}`;
}
