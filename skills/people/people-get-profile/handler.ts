import type { SkillHandler } from "skillgraph";
import { get, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => [get("people", args.person)],
  summarize: lines,
} satisfies SkillHandler<{ person: string }, Row[]>;
