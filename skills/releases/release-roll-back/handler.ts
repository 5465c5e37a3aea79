import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { expectReleaseStatus } from "../../workspace/queries.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => {
    expectReleaseStatus(args.release, "published");
    return update("releases", args.release, { status: "rolled back" });
  },
  summarize: line,
} satisfies SkillHandler<{ release: string }, Row>;
