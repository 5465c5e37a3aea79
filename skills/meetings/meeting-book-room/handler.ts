import { SkillError, type SkillHandler } from "skillgraph";
import { endOf, OVERLAPS } from "../../workspace/bookings.js";
import { all, get, insert, type Row } from "../../workspace/database.js";
import { line } from "../../workspace/show.js";

export default {
  run: (args) => {
    const ends = endOf(args);
    const [clash] = all(`SELECT * FROM bookings WHERE room = ? AND ${OVERLAPS}`, [
      args.room,
      args.day,
      args.starts,
      ends,
    ]);
    if (clash) throw new SkillError(`The room is taken from ${clash.starts} to ${clash.ends}.`, { type: "conflict" });
    return { ...insert("bookings", { ...args, ends }), room: get("rooms", args.room).name ?? null };
  },
  summarize: line,
  suggest: ({ id, room, day, starts, ends }, _, { language }) =>
    language === "zh"
      ? `已预订 ${room}：${day} ${starts}–${ends}（${id}）。`
      : `${room} is booked on ${day}, ${starts} to ${ends} (${id}).`,
} satisfies SkillHandler<{ room: string; day: string; starts: string; ends?: string; topic?: string }, Row>;
