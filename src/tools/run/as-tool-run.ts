import { getCallbackManagerForConfig, patchConfig } from "@langchain/core/runnables";
import { isGraphBubbleUp } from "@langchain/langgraph";
import { withoutHidden } from "../check/hidden.js";
import type { Json, JsonObject } from "../json.js";
import { presentResult } from "../result/present-result.js";
import type { SkillResult } from "../result/skill-result.js";
import type { SkillContext, SkillSpec } from "../skill-spec.js";
import { classifyError } from "./classify-error.js";
import { redact } from "./redact.js";

/** Reports `work` to LangChain's callbacks as a tool run, so that it shows in LangSmith and `streamEvents`. */
export async function asToolRun(
  skill: SkillSpec,
  args: JsonObject,
  context: SkillContext,
  work: (context: SkillContext) => Promise<SkillResult>,
): Promise<SkillResult> {
  const callbacks = await getCallbackManagerForConfig(context.config);
  const tool = { lc: 1, type: "not_implemented" as const, id: ["skillgraph", "Skill"] };
  const run = await callbacks?.handleToolStart(
    tool,
    JSON.stringify(redact(withoutHidden(skill, args), { skill, args })),
    undefined,
    undefined,
    undefined,
    undefined,
    skill.name,
  );
  if (!run) return work(context);
  try {
    const result = await work({ ...context, config: patchConfig(context.config, { callbacks: run.getChild() }) });
    await run.handleToolEnd(redact(presentResult(result).content as Json, { skill, args }));
    return result;
  } catch (error) {
    await run.handleToolError(
      isGraphBubbleUp(error) ? error : new Error(classifyError(error, { skill, args }).message),
    );
    throw error;
  }
}
