export const MANIFEST = /^manifest\.ya?ml$/i;
export const REGISTRY = /^registry\.ya?ml$/i;
export const AGENT_SKILL = /^skill\.md$/i;
export const CATALOG = /\.(json|jsonc|jsonl|ndjson)$/i;
export const CODE = /(?<!\.d|\.test|\.spec)\.[cm]?[jt]s$/i;
export const HANDLER = /^handler\.[cm]?[jt]s$/i;

/** Folders and files that belong to tools, not to skills. */
export const IGNORED = /^(\.|node_modules$|__MACOSX$|__pycache__$)/;
