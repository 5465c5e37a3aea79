import type { SkillHandler } from "skillgraph";
import { insert, type Row } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: ({ person, ...fields }) => insert("projects", { ...fields, owner: person }),
  summarize: line,
} satisfies SkillHandler<{ name: string; person?: string; deadline?: string }, Row>;
