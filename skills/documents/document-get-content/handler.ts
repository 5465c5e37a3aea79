import type { SkillHandler } from "skillgraph";
import { get, type Row } from "../../workspace/database.js";

export default {
  run: (args) => get("documents", args.document),
} satisfies SkillHandler<{ document: string }, Row>;
