import type { BaseMessage } from "@langchain/core/messages";
import { languageOf } from "../conversation.js";
import type { JsonObject } from "../json.js";
import { describeProblems, findProblems } from "../schema/find-problems.js";
import { type JsonSchema, unwrapSchema } from "../schema/json-schema.js";
import type { Caller, SkillSpec } from "../skill-spec.js";
import { PHRASES } from "./phrases.js";
import type { Question, Verdict } from "./question.js";
import { repairArgs } from "./repair-args.js";

export interface CheckContext extends Caller {
  messages: readonly BaseMessage[];
  now?: Date;
}

/** Decides whether a call may run as it is, needs the user, or must go back to the model. */
export async function checkArgs(skill: SkillSpec, sent: JsonObject, context: CheckContext): Promise<Verdict> {
  const args = repairArgs(skill, sent);
  const unresolved = await resolveNames(skill, args, context);
  const problems = (await findProblems(args, skill)).filter(
    ({ path }) => !unresolved.some(({ param }) => param === path[0]),
  );
  const invalid = problems.filter((problem) => problem.kind === "invalid");
  if (invalid.length > 0) return { verdict: "reject", reason: describeProblems(invalid) };
  const questions = [...unresolved, ...problems.map(({ path }) => askForValue(skill, path.join("."), context))];
  return questions.length > 0 ? { verdict: "ask", questions } : { verdict: "run", args };
}

/** Replaces names with ids in `args`, and returns a question for each name that has no single match. */
async function resolveNames(skill: SkillSpec, args: JsonObject, context: CheckContext): Promise<Question[]> {
  const questions: Question[] = [];
  for (const [param, { resolve }] of Object.entries(skill.params ?? {})) {
    if (!resolve || args[param] == null) continue;
    const text = String(args[param]);
    const [first, ...others] = await resolve(text, {
      user: context.user,
      timeZone: context.timeZone,
      locale: context.locale,
    });
    if (first && others.length === 0) {
      args[param] = first.value;
      continue;
    }
    const phrases = PHRASES[languageOf(context.messages, context.locale)];
    const question = askForValue(skill, param, context);
    questions.push(
      first
        ? { ...question, prompt: phrases.askWhichMatch(text), choices: [first, ...others] }
        : { ...question, prompt: `${phrases.noMatch(text)} ${question.prompt}` },
    );
  }
  return questions;
}

function askForValue(skill: SkillSpec, param: string, { messages, locale }: CheckContext): Question {
  const language = languageOf(messages, locale);
  const schema = schemaOfParam(skill, param);
  const own = skill.params?.[param]?.question;
  const words = param
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[._]+/g, " ")
    .toLowerCase();
  return {
    id: param,
    kind: "value",
    skill: skill.name,
    param,
    prompt: (typeof own === "string" ? own : own?.[language]) ?? PHRASES[language].askValue(words, schema.description),
    choices: schema.enum?.map((value) => ({ value })),
  };
}

export function schemaOfParam({ parameters }: SkillSpec, param: string): JsonSchema {
  const steps = parameters.properties?.[param] ? [param] : param.split(".");
  return steps.reduce(
    (schema, step) => unwrapSchema(schema.properties?.[step] ?? schema.items ?? {}, parameters),
    parameters,
  );
}
