import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: () => all("SELECT id, title, updated FROM documents ORDER BY updated DESC"),
  summarize: lines,
} satisfies SkillHandler<object, Row[]>;
