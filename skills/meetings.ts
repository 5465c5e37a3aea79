import { defineSkill, SkillError } from "skillgraph";
import { z } from "zod";
import { all, get, insert, type Row, remove } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { day, room, takes, time } from "./workspace/params.js";
import { line, lines } from "./workspace/show.js";

const read = { domain: "meetings", effect: "read", summarize: lines } as const;
const write = { domain: "meetings", effect: "write" } as const;

const slot = {
  day,
  starts: time.describe("The start, as HH:MM"),
  ends: time.optional().describe("The end, as HH:MM. Default: an hour later"),
};
const OVERLAPS = "day = ? AND ends > ? AND starts < ?";

function endOf({ starts, ends }: { starts: string; ends?: string }): string {
  const hour = Number(starts.slice(0, 2));
  const end = ends ?? (hour === 23 ? "24:00" : `${String(hour + 1).padStart(2, "0")}${starts.slice(2)}`);
  if (end <= starts) throw new SkillError("A meeting must end after it starts.", { type: "invalid_arguments" });
  return end;
}

export const meetingSkills = [
  defineSkill({
    ...read,
    name: "meeting-list-rooms",
    description: "Lists the meeting rooms with their seats and equipment.",
    whenToUse: "The user asks which rooms exist or how large they are.",
    examples: ["which room has a projector", "公司有哪些会议室"],
    run: () => all("SELECT * FROM rooms"),
  }),
  defineSkill({
    ...read,
    name: "meeting-find-free-room",
    description: "Finds the rooms that are free at a time.",
    whenToUse: "The user asks what is available.",
    examples: ["is any room free tomorrow at 10am", "明天上午十点有空闲的会议室吗"],
    ...takes(slot),
    run: (args) =>
      all(`SELECT * FROM rooms WHERE id NOT IN (SELECT room FROM bookings WHERE ${OVERLAPS})`, [
        args.day,
        args.starts,
        endOf(args),
      ]),
  }),
  defineSkill({
    ...read,
    name: "meeting-list-bookings",
    description: "Shows the schedule of meetings on a day.",
    whenToUse: "The user asks what is on the calendar.",
    examples: ["what meetings are on tomorrow", "明天有什么会议安排"],
    ...takes({ day: day.optional() }),
    run: (args, caller) =>
      all(
        "SELECT b.id, r.name AS room, day, starts, ends, topic FROM bookings b JOIN rooms r ON r.id = b.room WHERE day = ? ORDER BY starts",
        args.day ?? today(caller).toISODate(),
      ),
  }),
  defineSkill({
    ...write,
    name: "meeting-book-room",
    description: "Books a meeting room.",
    whenToUse: "The user wants to reserve a room.",
    whenNotToUse: "Only to see what is free.",
    examples: [
      "book a room for tomorrow at 3pm",
      "reserve Maple on Friday",
      "预订明天下午三点的会议室",
      "帮我订个会议室",
    ],
    ...takes({ room, ...slot, topic: z.string().optional().describe("What the meeting is about") }),
    run: (args): Row => {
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
  }),
  defineSkill({
    ...write,
    name: "meeting-cancel-booking",
    description: "Cancels a booking.",
    whenToUse: "A meeting is called off.",
    examples: ["cancel B-101", "取消预订 B-101"],
    ...takes({
      booking: z
        .string()
        .regex(/^B-\d+$/)
        .describe("The booking's id"),
    }),
    run: (args) => remove("bookings", args.booking),
    summarize: (booking) => `Cancelled ${line(booking)}`,
  }),
];
