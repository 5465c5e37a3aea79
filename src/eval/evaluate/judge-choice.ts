import type { SkillLibrary } from "../../library/skill-library.js";
import { repairArgs } from "../../tools/check/repair-args.js";
import { isObject, type Json, type JsonObject } from "../../tools/json.js";
import type { SkillSpec } from "../../tools/skill-spec.js";
import { type Case, expectedArgsOf, keyOf } from "../cases/case.js";
import { lineageOf } from "../stand-in.js";
import type { Reply } from "./ask-for-choice.js";
import type { Choice } from "./eval-report.js";

/** Any child serves a case that expects the gateway. A call that stopped at the gateway serves no child. */
export async function judgeChoice(library: SkillLibrary, testCase: Case, reply: Reply): Promise<Choice> {
  const { expected } = testCase;
  const { calls } = reply;
  const callsOf = (name: string) => calls.filter(({ skill }) => lineageOf(library, skill).includes(name));
  const isOnTheWay = (skill: string) =>
    expected.some((name) => lineageOf(library, skill).includes(name) || lineageOf(library, name).includes(skill));

  let verdict: Choice["verdict"] = "right";
  if (!calls.every(({ skill }) => isOnTheWay(skill))) verdict = "wrong-call";
  else if (expected.some((name) => callsOf(name).length === 0)) verdict = calls.length > 0 ? "partial" : "no-call";

  let wrongArgs: string[] | undefined;
  for (const [at, wanted] of expectedArgsOf(testCase).entries()) {
    const attempts: string[][] = [];
    for (const { skill, args } of Object.keys(wanted).length > 0 ? callsOf(expected[at] ?? "") : []) {
      const spec = library.get(skill);
      if (spec) attempts.push(await mismatches(spec, args, wanted, testCase));
    }
    const [closest] = attempts.sort((a, b) => a.length - b.length);
    if (closest) wrongArgs = [...(wrongArgs ?? []), ...closest];
  }
  return { key: keyOf(testCase), verdict, wrongArgs, ...reply };
}

/** Both sides are repaired and resolved first, so `"3"` is `3` and a name is its id, as they would be in a turn. */
async function mismatches(skill: SkillSpec, sent: JsonObject, wanted: JsonObject, { user }: Case): Promise<string[]> {
  const [ours, theirs] = [repairArgs(skill, wanted), repairArgs(skill, sent)];
  const resolved = async (param: string, value: Json | undefined) => {
    const matches = typeof value === "string" ? await skill.params?.[param]?.resolve?.(value, { user }) : undefined;
    return matches?.length === 1 ? matches[0]?.value : value;
  };
  const wrong: string[] = [];
  for (const [param, given] of Object.entries(wanted)) {
    const [want, got] = given === null ? [null, sent[param]] : [ours[param] ?? given, theirs[param]];
    if (!matches(want, got) && !matches(await resolved(param, want), await resolved(param, got))) wrong.push(param);
  }
  return wrong;
}

function matches(want: unknown, got: unknown): boolean {
  if (typeof want === "string" && typeof got === "string") return fold(want) === fold(got);
  if (Array.isArray(want)) {
    return Array.isArray(got) && got.length === want.length && want.every((item, at) => matches(item, got[at]));
  }
  if (isObject(want)) return isObject(got) && Object.entries(want).every(([key, item]) => matches(item, got[key]));
  return want === (got ?? null);
}

function fold(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .trim()
    .replace(/[.。]$/, "");
}
