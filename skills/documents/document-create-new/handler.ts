import type { SkillHandler } from "skillgraph";
import { insert, type Row } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";

export default {
  run: (args, caller) =>
    insert("documents", { title: args.title, body: args.text, updated: today(caller).toISODate() }),
  summarize: ({ id, title }) => `Saved ${id} ${title}`,
} satisfies SkillHandler<{ title: string; text: string }, Row>;
