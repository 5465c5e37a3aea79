import type { SkillHandler } from "skillgraph";
import { get, type Row, update } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";

export default {
  run: (args, caller) =>
    update("documents", args.document, {
      body: `${get("documents", args.document).body}\n${args.text}`,
      updated: today(caller).toISODate(),
    }),
  summarize: ({ id, title }) => `Saved ${id} ${title}`,
} satisfies SkillHandler<{ document: string; text: string }, Row>;
