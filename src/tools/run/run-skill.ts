import { isGraphBubbleUp } from "@langchain/langgraph";
import type { JsonObject } from "../json.js";
import type { SkillContext, SkillSpec } from "../skill-spec.js";
import { classifyError } from "./classify-error.js";
import type { Outcome } from "./outcome.js";

/** Runs one checked call. A failure comes back as a value that the model can read. */
export async function runSkill(skill: SkillSpec, args: JsonObject, context: SkillContext): Promise<Outcome> {
  try {
    return { status: "ok", ...(await skill.run(args, context)) };
  } catch (error) {
    // A skill that calls interrupt() has paused, not failed.
    if (isGraphBubbleUp(error)) throw error;
    return classifyError(error);
  }
}
