export { createSkillGraph, type SkillGraph, type SkillGraphOptions } from "./create-skill-graph.js";
export { createSkillNodes } from "./create-skill-nodes.js";
export { questionsOf } from "./questions-of.js";
export { requestIdOf } from "./request-id-of.js";
export type { SkillEvent } from "./turn/events.js";
export type { ListedSkill, SkillLister } from "./turn/list-skills.js";
