import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: ({ query }) => all("SELECT id, title FROM documents WHERE instr(lower(title || ' ' || body), lower(?))", query),
  summarize: lines,
} satisfies SkillHandler<{ query: string }, Row[]>;
