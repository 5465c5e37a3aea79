import { lastRequest } from "../../conversation.js";
import type { JsonObject } from "../../json.js";
import type { SkillSpec } from "../../skill-spec.js";
import type { CheckContext } from "../check-context.js";
import { kindOf, sourceOf } from "../kind-of.js";
import { isWithin, type Leaf, leavesOf } from "../param.js";
import type { Resolved } from "../question.js";
import { matchesOf } from "../resolve-names.js";
import { type Evidence, evidenceIn } from "./evidence.js";
import { isTraced } from "./is-traced.js";
import { clearParaphrases } from "./paraphrase.js";

/** The critical values that have no source. */
export async function findUntraced(
  skill: SkillSpec,
  args: JsonObject,
  resolved: readonly Resolved[],
  context: CheckContext,
): Promise<Leaf[]> {
  const answered = Object.keys(context.answers ?? {});
  const untraced: Leaf[] = [];
  const loose: Leaf[] = [];
  let evidence: Evidence | undefined;
  for (const leaf of leavesOf(skill, args)) {
    const kind = kindOf(leaf, leaf.value);
    const source = sourceOf(leaf, kind);
    const isBlank = leaf.value === "" && !leaf.isRequired;
    if (source === "model" || isBlank || leaf.settings.hidden || answered.some((id) => isWithin(leaf.id, id))) continue;
    evidence ??= evidenceIn(context);
    const passages = evidence.passages.filter(({ from }) => source !== "user" || from === "user");
    // Ids of different things can be equal, so a name counts only for the parameter that resolved it.
    const names = [...resolved, ...evidence.resolved].filter(({ param }) => leaf.id === param);
    if (await isTraced(leaf, kind, passages, names, context)) continue;
    if (await isNamedInRequest(leaf, context)) continue;
    untraced.push(leaf);
    if ((kind === "name" || kind === "choice") && !/^$|\d/.test(String(leaf.value)) && !leaf.settings.secret)
      loose.push(leaf);
  }
  if (!evidence || loose.length === 0) return untraced;
  const cleared = await clearParaphrases(loose, evidence.passages, context.options?.paraphrase || {});
  return untraced.filter((leaf) => !cleared.includes(leaf));
}

/** The model wrote "Apollo" for 阿波罗, and the resolver knows both. Not for writes: the user may have ruled it out. */
async function isNamedInRequest(leaf: Leaf, context: CheckContext): Promise<boolean> {
  if (!leaf.settings.resolve || leaf.skill.effect !== "read") return false;
  const request = lastRequest(context.messages);
  const [match, ...others] = request ? await matchesOf(leaf, request, context) : [];
  return match?.value === leaf.value && others.length === 0;
}
