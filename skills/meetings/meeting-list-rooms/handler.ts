import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: () => all("SELECT * FROM rooms"),
  summarize: lines,
} satisfies SkillHandler<object, Row[]>;
