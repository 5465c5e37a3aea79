import { textOf } from "../conversation.js";
import { type JsonObject, toJson } from "../json.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-context.js";
import { kindOf } from "./kind-of.js";
import { type Leaf, leavesOf, withValue } from "./param.js";

const PLACEHOLDER =
  /^(?:unknown|n\/a|null|undefined|unspecified|not[ _](?:specified|provided|given)|don'?t[ _]?care|tbd|未知|未提供|未指定|待定)$/;

/** Models write "unknown" where they should leave a value out. It stands if the schema or the conversation has it. */
export function withoutPlaceholders(
  skill: SkillSpec,
  sent: JsonObject,
  { messages, answers, context }: CheckContext,
): JsonObject {
  function isPlaceholder(leaf: Leaf): boolean {
    if (leaf.value === "") return leaf.settings.resolve !== undefined;
    const word = String(leaf.value).toLowerCase();
    if (typeof leaf.value !== "string" || !PLACEHOLDER.test(word) || kindOf(leaf) === "prose") return false;
    const said = messages.filter(({ type }) => type !== "ai").map(textOf);
    return !JSON.stringify([leaf.schema, leaf.settings.synonyms, answers, said, toJson(context)])
      .toLowerCase()
      .includes(word);
  }
  // From the end, so that taking an item out of a list does not move those still to come.
  return leavesOf(skill, sent)
    .filter(isPlaceholder)
    .reduceRight((args, { path }) => withValue(args, path, undefined), sent);
}
