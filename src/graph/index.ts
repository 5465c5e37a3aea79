export { createSkillGraph, type SkillGraph, type SkillGraphOptions } from "./create-skill-graph.js";
export { createSkillNodes } from "./create-skill-nodes.js";
export { createEdges as createSkillEdges } from "./edges.js";
export { questionsOf } from "./questions-of.js";
export { requestIdOf } from "./request-id-of.js";
export { type SkillState, type SkillUpdate, stateSchema as skillStateSchema } from "./state.js";
export type { SkillEvent } from "./turn/events.js";
export type { ListedSkill, SkillLister } from "./turn/list-skills.js";
export type { TurnOptions } from "./turn/scope.js";
