export { createSkillGraph, type SkillGraph, type SkillGraphOptions } from "./create-skill-graph.js";
export { questionsOf } from "./questions-of.js";
export type { SkillEvent } from "./turn/events.js";
export type { ListedSkill, SkillLister } from "./turn/list-skills.js";
