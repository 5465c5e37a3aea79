import { FIND_SKILLS, READ_RESULT } from "../../tools/alias.js";
import type { Scope } from "../turn/scope.js";

/** Whether a tool's name belongs to the library. Every other tool is the agent's, and is left alone. */
export function isOurs(name: string | undefined, { library }: Scope): boolean {
  return (
    name !== undefined &&
    (name === FIND_SKILLS || name === READ_RESULT || Boolean(library.registry.fromAlias(name) ?? library.get(name)))
  );
}
