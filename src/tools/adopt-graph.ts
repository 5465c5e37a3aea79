import { isObject } from "./json.js";

export function isCompiledGraph(value: unknown): boolean {
  return isObject(value) && value.lg_is_pregel === true;
}
