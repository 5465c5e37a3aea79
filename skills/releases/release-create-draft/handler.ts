import type { SkillHandler } from "skillgraph";
import { insert, type Row } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => insert("releases", args),
  summarize: line,
} satisfies SkillHandler<{ project: string; version: string; notes?: string }, Row>;
