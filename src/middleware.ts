export { type SkillsMiddlewareOptions, skillsMiddleware } from "./graph/middleware/skills-middleware.js";
