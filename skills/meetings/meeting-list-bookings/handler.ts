import type { SkillHandler } from "skillgraph";
import { all, type Row } from "../../workspace/database.js";
import { today } from "../../workspace/dates.js";
import { lines } from "../../workspace/show.js";

export default {
  run: (args, caller) =>
    all(
      "SELECT b.id, r.name AS room, day, starts, ends, topic FROM bookings b JOIN rooms r ON r.id = b.room WHERE day = ? ORDER BY starts",
      args.day ?? today(caller).toISODate(),
    ),
  summarize: lines,
} satisfies SkillHandler<{ day?: string }, Row[]>;
