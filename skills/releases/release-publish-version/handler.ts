import type { SkillHandler } from "skillgraph";
import { type Row, update } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { expectReleaseStatus } from "../../workspace/queries.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args, caller) => {
    expectReleaseStatus(args.release, "pending");
    return update("releases", args.release, { status: "published", published: today(caller).toISODate() });
  },
  summarize: line,
} satisfies SkillHandler<{ release: string }, Row>;
