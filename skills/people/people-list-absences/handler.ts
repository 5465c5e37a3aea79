import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args, caller) =>
    all(
      "SELECT name, first_day, last_day FROM absences JOIN people ON id = person WHERE ? BETWEEN first_day AND last_day",
      args.day ?? today(caller).toISODate(),
    ),
  summarize: lines,
} satisfies SkillHandler<{ day?: string }, Row[]>;
