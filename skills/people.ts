import { defineSkill, SkillError } from "skillgraph";
import { z } from "zod";
import { all, get, type Row, run } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { day, person, takes } from "./workspace/params.js";
import { workload } from "./workspace/queries.js";
import { line, lines } from "./workspace/show.js";

const read = { domain: "people", effect: "read", summarize: lines } as const;
const write = { domain: "people", effect: "write", summarize: line } as const;

export const peopleSkills = [
  defineSkill({
    ...read,
    name: "people-list-team",
    description: "Lists colleagues, all of them or one team's.",
    whenToUse: "The user asks who is in a team or in the company.",
    examples: ["who is in the Mobile team", "团队里有哪些同事"],
    ...takes({ team: z.enum(["Platform", "Mobile", "Design"]).optional().describe("The team") }),
    run: ({ team = null }) => all("SELECT id, name, team, title FROM people WHERE ?1 IS NULL OR team = ?1", [team]),
  }),
  defineSkill({
    ...read,
    name: "people-get-profile",
    description: "Shows one person's team, job title and email address.",
    whenToUse: "The user wants to contact someone or know their role.",
    examples: ["what is Omar's email", "张敏的邮箱和联系方式"],
    ...takes({ person }),
    run: (args) => [get("people", args.person)],
  }),
  defineSkill({
    ...read,
    name: "people-get-workload",
    description: "Counts each person's open tasks.",
    whenToUse: "The user asks who is busy or has capacity.",
    whenNotToUse: "To draw a chart.",
    examples: ["who has the most work", "谁最忙", "大家的工作量"],
    ...takes({ person: person.optional() }),
    run: (args) => workload(args.person),
  }),
  defineSkill({
    ...read,
    name: "people-list-absences",
    description: "Lists who is on leave on a day.",
    whenToUse: "The user asks who is away, off or on holiday.",
    examples: ["who is out tomorrow", "今天谁休假"],
    ...takes({ day: day.optional() }),
    run: (args, caller) =>
      all(
        "SELECT name, first_day, last_day FROM absences JOIN people ON id = person WHERE ? BETWEEN first_day AND last_day",
        args.day ?? today(caller).toISODate(),
      ),
  }),
  defineSkill({
    ...write,
    name: "people-record-absence",
    description: "Records a person's time off.",
    whenToUse: "The user books leave or reports someone sick.",
    examples: ["put Ana down for vacation on Monday", "帮李伟登记明天请假"],
    ...takes({ person, day, lastDay: day.optional().describe("The last day off, if more than one") }),
    run: (args): Row => {
      const lastDay = args.lastDay ?? args.day;
      if (lastDay < args.day) throw new SkillError("The last day is before the first.", { type: "invalid_arguments" });
      run("INSERT INTO absences VALUES (?, ?, ?)", [args.person, args.day, lastDay]);
      return { ...args, lastDay };
    },
  }),
];
