import { getCallbackManagerForConfig, patchConfig } from "@langchain/core/runnables";
import type { JsonObject } from "../json.js";
import { presentResult } from "../result/present-result.js";
import type { SkillResult } from "../result/skill-result.js";
import type { SkillContext } from "../skill-spec.js";

/** Reports `work` to LangChain's callbacks as a tool run, so that it shows in LangSmith and `streamEvents`. */
export async function asToolRun(
  name: string,
  args: JsonObject,
  context: SkillContext,
  work: (context: SkillContext) => Promise<SkillResult>,
): Promise<SkillResult> {
  const callbacks = await getCallbackManagerForConfig(context.config);
  const tool = { lc: 1, type: "not_implemented" as const, id: ["skillgraph", "Skill"] };
  const run = await callbacks?.handleToolStart(
    tool,
    JSON.stringify(args),
    undefined,
    undefined,
    undefined,
    undefined,
    name,
  );
  if (!run) return work(context);
  try {
    const result = await work({ ...context, config: patchConfig(context.config, { callbacks: run.getChild() }) });
    await run.handleToolEnd(presentResult(result).content);
    return result;
  } catch (error) {
    await run.handleToolError(error);
    throw error;
  }
}
