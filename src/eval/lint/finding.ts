/** An error breaks a skill or keeps it from being found. A warning lowers the hit rate. */
export const RULES = {
  load: "error",
  "duplicate-name": "error",
  "broken-reference": "error",
  cycle: "error",
  "empty-description": "error",
  "provider-limit": "error",
  "provider-name": "warning",
  "near-twins": "warning",
  "vague-description": "warning",
  "no-trigger": "warning",
  "undescribed-parameter": "warning",
  "too-many-parameters": "warning",
  naming: "warning",
} as const;

export type Rule = keyof typeof RULES;

export interface Problem {
  rule: Rule;
  /** Absent when a file could not be read far enough to tell. */
  skill?: string;
  message: string;
  fix: string;
  file?: string;
  line?: number;
}

export interface Finding extends Problem {
  severity: (typeof RULES)[Rule];
}
