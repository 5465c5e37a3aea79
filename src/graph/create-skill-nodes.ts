import { asNode } from "./as-node.js";
import { askUser } from "./nodes/ask-user.js";
import { bindTools } from "./nodes/bind-tools.js";
import { classifyDomain } from "./nodes/classify-domain.js";
import { execute } from "./nodes/execute.js";
import { retrieveSkills } from "./nodes/retrieve-skills.js";
import { summarize } from "./nodes/summarize.js";
import { validateArgs } from "./nodes/validate-args.js";
import type { TurnOptions } from "./turn/scope.js";

/** The seven nodes, ready for `addNode`. */
export function createSkillNodes(options: TurnOptions) {
  return {
    classifyDomain: asNode(classifyDomain, options, "routingMs"),
    retrieveSkills: asNode(retrieveSkills, options, "routingMs"),
    bindTools: asNode(bindTools, options, "modelMs"),
    validateArgs: asNode(validateArgs, options, "checkMs"),
    askUser: asNode(askUser, options, "checkMs"),
    // Its tasks run side by side, so each call carries its own time to the trace.
    execute: asNode(execute, options),
    summarize: asNode(summarize, options, "checkMs"),
  };
}
