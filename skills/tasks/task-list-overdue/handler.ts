import type { SkillHandler } from "skillgraph";
import type { Row } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { tasksWhere } from "../../workspace/queries.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (_, caller) => tasksWhere("t.status != 'done' AND t.due < ?", [today(caller).toISODate()]),
  summarize: lines,
} satisfies SkillHandler<object, Row[]>;
