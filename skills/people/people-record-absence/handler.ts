import { SkillError, type SkillHandler } from "skillgraph";
import { type Row, run } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => {
    const lastDay = args.lastDay ?? args.day;
    if (lastDay < args.day) throw new SkillError("The last day is before the first.", { type: "invalid_arguments" });
    run("INSERT INTO absences VALUES (?, ?, ?)", [args.person, args.day, lastDay]);
    return { ...args, lastDay };
  },
  summarize: line,
} satisfies SkillHandler<{ person: string; day: string; lastDay?: string }, Row>;
