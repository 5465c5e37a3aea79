import type { SkillHandler } from "skillgraph";
import { endOf, OVERLAPS } from "../../workspace/bookings.js";
import { all, type Row } from "../../workspace/database.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args) =>
    all(`SELECT * FROM rooms WHERE id NOT IN (SELECT room FROM bookings WHERE ${OVERLAPS})`, [
      args.day,
      args.starts,
      endOf(args),
    ]),
  summarize: lines,
} satisfies SkillHandler<{ day: string; starts: string; ends?: string }, Row[]>;
