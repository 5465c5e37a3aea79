import { createSkillLibrary, loadSkills } from "skillgraph";
import { writeFiles } from "./write-files.js";

export const ECHO = "export default (args) => args;";

/** The files of one skill folder. */
export const skill = (name: string, more = "", handler = ECHO) => ({
  [`${name}/manifest.yaml`]: `name: ${name}\ndescription: Does ${name}.\n${more}`,
  [`${name}/handler.js`]: handler,
});

export const libraryOf = async (files: Parameters<typeof writeFiles>[0]) =>
  createSkillLibrary({ skills: await loadSkills(writeFiles(files)) });
