export { type LocalEmbeddingsOptions, localEmbeddings } from "./local-embeddings.js";
export type { Candidate, DomainSettings, Routing, Selection } from "./selection.js";
