import { defineSkill } from "skillgraph";
import { z } from "zod";
import { all, insert, update } from "./workspace/database.js";
import { day, person, project, takes } from "./workspace/params.js";
import { projectProgress } from "./workspace/queries.js";
import { line, lines } from "./workspace/show.js";

const read = { domain: "projects", effect: "read", summarize: lines } as const;
const write = { domain: "projects", effect: "write", summarize: line } as const;

const OVERVIEW =
  "SELECT p.id, p.name, p.alias, u.name AS owner, p.status, p.deadline FROM projects p LEFT JOIN people u ON u.id = p.owner";

export const projectSkills = [
  defineSkill({
    ...read,
    name: "project-list-all",
    description: "Lists all projects.",
    whenToUse: "The user asks which projects exist.",
    examples: ["what projects do we have", "我们有哪些项目"],
    run: () => all(OVERVIEW),
  }),
  defineSkill({
    ...read,
    name: "project-get-detail",
    description: "Shows one project's owner, status and deadline.",
    whenToUse: "The user asks who owns a project or when it is due.",
    examples: ["who owns Beacon", "灯塔项目的负责人是谁"],
    ...takes({ project }),
    run: (args) => all(`${OVERVIEW} WHERE p.id = ?`, args.project),
  }),
  defineSkill({
    ...read,
    name: "project-get-progress",
    description: "Shows the progress of a whole project, in percent.",
    whenToUse: "The user asks how a project is going.",
    whenNotToUse: "For the progress of a single task.",
    examples: ["how is Apollo going", "阿波罗项目进展如何", "项目进度"],
    ...takes({ project }),
    run: (args) => projectProgress(args.project),
  }),
  defineSkill({
    ...read,
    name: "project-list-members",
    description: "Lists the people who have tasks in a project.",
    whenToUse: "The user asks who works on a project.",
    examples: ["who is on Apollo", "阿波罗项目有哪些成员"],
    ...takes({ project }),
    run: (args) =>
      all(
        "SELECT DISTINCT u.id, u.name, u.title FROM tasks t JOIN people u ON u.id = t.assignee WHERE t.project = ?",
        args.project,
      ),
  }),
  defineSkill({
    ...write,
    name: "project-create-new",
    description: "Creates a project.",
    whenToUse: "The user starts a new project.",
    examples: ["start a project called Delta", "新建一个项目"],
    ...takes({
      name: z.string().min(1).describe("The project's name"),
      person: person.optional(),
      deadline: day.optional(),
    }),
    run: ({ person, ...fields }) => insert("projects", { ...fields, owner: person }),
  }),
  defineSkill({
    ...write,
    name: "project-update-deadline",
    description: "Moves a project's deadline.",
    whenToUse: "A whole project will end earlier or later.",
    whenNotToUse: "For one task's due date.",
    examples: ["extend the Beacon deadline to March 3", "把灯塔项目的期限改到下周五"],
    ...takes({ project, day }),
    run: (args) => update("projects", args.project, { deadline: args.day }),
  }),
  defineSkill({
    ...write,
    name: "project-archive-one",
    description: "Archives a project.",
    whenToUse: "A project is over or abandoned.",
    examples: ["close the Compass project", "归档指南针项目"],
    ...takes({ project }),
    run: (args) => update("projects", args.project, { status: "archived" }),
  }),
];
