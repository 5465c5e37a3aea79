import type { SkillHandler } from "skillgraph";
import { get, type Row, run } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args, caller) => {
    get("tasks", args.task);
    run("INSERT INTO comments VALUES (?, ?, ?, ?)", [
      args.task,
      caller.user?.id ?? null,
      today(caller).toISODate(),
      args.text,
    ]);
    return args;
  },
  summarize: line,
} satisfies SkillHandler<{ task: string; text: string }, Row>;
