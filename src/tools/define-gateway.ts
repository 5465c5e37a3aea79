import { type AnyTool, adoptTool } from "./adopt-tool.js";
import { checkSettings } from "./check-settings.js";
import { SkillDefinitionError } from "./definition-error.js";
import type { JsonObject } from "./json.js";
import { SkillError } from "./run/skill-error.js";
import { describeProblems, findProblems } from "./schema/find-problems.js";
import type { GatewaySpec, RoutingSettings, SkillContext, SkillSettings, SkillSpec } from "./skill-spec.js";
import { type Skill, toSkillTool } from "./skill-tool.js";

export interface GatewayDefinition extends RoutingSettings, Pick<SkillSettings, "roles">, Pick<GatewaySpec, "route"> {
  name: string;
  /** The children. A model is offered the gateway in their place. */
  skills: readonly AnyTool[];
}

/** In a graph the model sends only `request`. Called alone, a gateway also takes the child's name and arguments. */
export interface GatewayInput {
  request?: string;
  skill?: string;
  args?: JsonObject;
}

/**
 * One tool that stands for several. In a graph it is a subgraph, which picks a child by `route`
 * (return a child's name, or undefined to pass), else by retrieval, else by a model, else by asking.
 */
export function defineGateway({ skills, route, ...settings }: GatewayDefinition): Skill<GatewayInput> {
  if (!skills?.length) throw new SkillDefinitionError(settings.name, "give the gateway at least one skill.");
  const children = skills.map(adoptTool);

  async function runAlone(input: unknown, context: SkillContext) {
    const { request = "", skill, args = {} } = input as GatewayInput;
    const name = skill ?? (await route?.(request, context));
    const child = children.find((candidate) => candidate.name === name);
    if (!child) {
      const names = children.map((candidate) => candidate.name).join(", ");
      throw new SkillError(`Outside a graph, set "skill" to one of: ${names}.`, { type: "invalid_arguments" });
    }
    const problems = await findProblems(args, child);
    if (problems.length > 0) throw new SkillError(describeProblems(problems), { type: "invalid_arguments" });
    return child.run(args, context);
  }

  const spec: SkillSpec = checkSettings({
    ...settings,
    description: settings.description ?? "",
    effect: children.every((child) => child.effect === "read") ? "read" : "write",
    parameters: {
      type: "object",
      properties: { request: { type: "string", description: "What the user wants, in their words." } },
    },
    gateway: { children, route },
    run: runAlone,
  });
  return toSkillTool(spec, runAlone);
}
