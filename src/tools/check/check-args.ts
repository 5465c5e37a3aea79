import { aliasOf } from "../alias.js";
import type { JsonObject } from "../json.js";
import { describeProblems, findProblems, type Problem } from "../schema/find-problems.js";
import type { SkillSpec } from "../skill-spec.js";
import type { CheckContext } from "./check-context.js";
import { withHidden } from "./hidden.js";
import { isWithin, type Param, paramAt, valueAt, withValue } from "./param.js";
import { withoutPlaceholders } from "./placeholders.js";
import type { Verdict } from "./question.js";
import { type Doubt, questionFor } from "./questions.js";
import { repairArgs } from "./repair-args.js";
import { repairLeaves } from "./repair-leaves.js";
import { findMisplaced, resolveNames } from "./resolve-names.js";
import { unmetRequirements } from "./results.js";
import { evidenceIn } from "./trace/evidence.js";
import { asAmount } from "./trace/match-number.js";
import { findUntraced } from "./trace/trace-args.js";

/** Decides whether a call may run, needs the user, or must go back to the model. The order of checks is all here. */
export async function checkArgs(skill: SkillSpec, sent: JsonObject, context: CheckContext): Promise<Verdict> {
  const unmet = unmetRequirements(skill, context.messages);
  if (unmet.length > 0) {
    return { verdict: "reject", reason: `${unmet.map(aliasOf).join(" and ")} must succeed before this can run.` };
  }

  const given = withoutPlaceholders(skill, sent, context);
  const shaped = await withHidden(skill, repairArgs(skill, given, context.locale), context);
  const repaired = await repairLeaves(skill, shaped, context);
  const { args, resolved, doubts: unresolved } = await resolveNames(skill, repaired.args, context);
  const misplaced = await findMisplaced(unresolved, args, context);
  if (misplaced) return { verdict: "reject", reason: misplaced };
  for (const match of resolved) context.onResolved?.(match);
  const doubts = [...repaired.doubts, ...unresolved];
  const isOpen = (id: string) => !doubts.some(({ param }) => isWithin(id, param.id));

  const mistakes: Problem[] = [];
  for (const problem of await findProblems(args, skill)) {
    if (!isOpen(problem.path.join("."))) continue;
    const param = paramAt(skill, problem.path, args);
    if (skill.params?.[problem.path[0] ?? ""]?.hidden) {
      return { verdict: "reject", reason: "The application did not supply a value that this needs. Do not try again." };
    }
    if (problem.kind === "missing")
      doubts.push(...requiredIn(param).map((part): Doubt => ({ param: part, reason: "missing" })));
    else if (isUsersNumber(param, args, context))
      doubts.push({ param, reason: "notAllowed", said: valueAt(args, param.path) });
    else mistakes.push(problem);
  }
  if (mistakes.length > 0) return { verdict: "reject", reason: describeProblems(mistakes) };

  for (const leaf of await findUntraced(skill, args, resolved, context)) {
    const label = resolved.find(({ param }) => param === leaf.id)?.label;
    const at = unresolved.findIndex(({ param, reason }) => param.id === leaf.id && reason === "noMatch");
    // A filter that nobody gave and that names nothing is a placeholder. A write is asked about, as it could widen.
    if (at !== -1 && skill.effect === "read" && !leaf.isRequired && Object.hasOwn(sent, leaf.id))
      return checkArgs(skill, withValue(sent, [leaf.id], undefined), context);
    // The user should not be told that a name of the model's making was not found.
    if (at !== -1) doubts[repaired.doubts.length + at] = { param: leaf, reason: "madeUp" };
    else if (isOpen(leaf.id)) doubts.push({ param: leaf, reason: "untraced", said: leaf.value, label });
  }
  if (doubts.length === 0) return { verdict: "run", args };
  const order = Object.keys(skill.parameters.properties ?? {});
  const place = ({ param }: Doubt) => order.indexOf(param.path[0] ?? "");
  return {
    verdict: "ask",
    questions: doubts.sort((a, b) => place(a) - place(b)).map((doubt, at) => questionFor(doubt, context, at === 0)),
  };
}

/** A person cannot be asked for an object, so they are asked for each thing that it must hold. */
function requiredIn(param: Param): Param[] {
  const keys = param.path.length < 4 ? (param.schema.required ?? []) : [];
  const parts = keys
    .map((key) => paramAt(param.skill, [...param.path, key]))
    .filter(({ schema }) => schema.default === undefined);
  return parts.length > 0 ? parts.flatMap(requiredIn) : [param];
}

/** The model cannot mend a number that is out of bounds if it is the one that the user gave. */
function isUsersNumber(param: Param, args: JsonObject, context: CheckContext): boolean {
  const value = valueAt(args, param.path);
  if (typeof value !== "number" || !/number|integer/.test(String(param.schema.type))) return false;
  const isSaid = asAmount({ ...param, value });
  return evidenceIn(context).passages.some((passage) => passage.from === "user" && isSaid(passage));
}
