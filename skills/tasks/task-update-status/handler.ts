import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args, caller) =>
    update("tasks", args.task, {
      status: args.status,
      ...(args.status === "done" ? { percent: 100, finished: today(caller).toISODate() } : { finished: null }),
    }),
  summarize: line,
} satisfies SkillHandler<{ task: string; status: string }, Row>;
