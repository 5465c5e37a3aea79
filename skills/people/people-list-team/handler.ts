import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: ({ team = null }) => all("SELECT id, name, team, title FROM people WHERE ?1 IS NULL OR team = ?1", [team]),
  summarize: lines,
} satisfies SkillHandler<{ team?: string }, Row[]>;
