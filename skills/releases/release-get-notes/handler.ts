import type { SkillHandler } from "skillgraph";
import { get, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) => [get("releases", args.release)],
  summarize: lines,
} satisfies SkillHandler<{ release: string }, Row[]>;
