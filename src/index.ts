export * from "./graph/index.js";
export * from "./library/index.js";
export * from "./retrievers/index.js";
export * from "./tools/index.js";
