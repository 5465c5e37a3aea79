import type { SkillHandler } from "skillgraph";
import { type Row, remove } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => remove("bookings", args.booking),
  summarize: (booking) => `Cancelled ${line(booking)}`,
} satisfies SkillHandler<{ booking: string }, Row>;
