import type { ParsedComponents, ParsedResult } from "chrono-node";
import { DateTime } from "luxon";
import { conventionsOf } from "./conventions.js";
import { plainMoments } from "./plain-moments.js";
import { blank, HAN, type Span, spanOf } from "./text.js";

export interface Clock {
  now?: Date;
  timeZone?: string;
  locale?: string;
}

/** A day, a time of day or both, on the user's own calendar and clock. */
export interface Moment extends Span {
  /** As `2031-03-05`. Two mean that the words are ambiguous, as 03/04 is. */
  days: string[];
  /** As `16:30`, with seconds if there are any. Two mean that the words are ambiguous, as "at 3" is. */
  times: string[];
  /** Less usual readings that are also fair, such as "next Friday" for the coming one. */
  otherDays: string[];
  otherTimes: string[];
  /** What the words leave to the calendar. */
  unsaid?: "year" | "month";
  /** As `2031-03`, where the words name a month and no day. */
  month?: string;
}

/** Most texts hold no date, and this is much faster than finding that out from chrono. */
const CUE =
  /\d|day|week|month|year|morrow|tmr|night|noon|morning|evening|now|hour|minute|\b(?:mon|tue|wed|thu|fri|sat|sun|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)|[今明昨后前][天日早晚]|\b(?:at|past|quarter|clock|[ap]m|first|second|third|\w+th)\b|[周期拜点号月]|[中正]午/i;
const MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\\.?";
/** "The 3rd" is a day unless a month goes with it or a noun follows it, as in "the 3rd floor". */
const ENGLISH_DAY =
  `(?<!\\b${MONTH} (?:\\d+\\w* ?(?:-|to) ?)?)\\b(?:the |(?![123]th))(\\d{1,2})(?:st|nd|rd|th)\\b` +
  `(?:,? (?:of )?(this|next) month|(?!,? (?:of )?${MONTH}\\b)` +
  "(?=$|[^ ]| (?:[^a-z1]|1\\S|(?:at|in|on|to|till|until|through|and|or|for|from|with|by|of|is|would|will|works|if|but|so|as|i|please|instead|around|about|then|though|too|\\w+ly)\\b)))";
const CHINESE_DAY = "(?:(下|本|这)个?月|(?<![\\d月]))(\\d{1,2})[号日](?![线楼门房会厅馆室内])";
const BARE_DAY = new RegExp(`${ENGLISH_DAY}|${CHINESE_DAY}`, "gi");
/** Words that move the day beside them, which chrono drops. */
const SHIFT = /\b(\d{1,3}|a) (day|week)s? (from|after|before) (?!now)| after next\b|下(?=下个?[周星礼])/gi;
const NUMERIC_DAY = /(?<![\d/.-])(\d{1,2})([/.-])(\d{1,2})(?:\2\d{2,4})?(?![\d/-])/;

/** The user's wall clock, held as UTC so that date arithmetic meets no change of offset. */
function wallClock({ now = new Date(), timeZone }: Clock): DateTime {
  return DateTime.fromJSDate(now, { zone: timeZone }).setZone("utc", { keepLocalTime: true });
}

/** Every date and time in a tidy text, in order. Vague words such as "afternoon" give none. */
export async function findMoments(text: string, clock: Clock): Promise<Moment[]> {
  const moments: Moment[] = [];
  let today: DateTime | undefined;
  // chrono's time grows faster than its input, so it gets a line at a time.
  for (const { 0: line, index } of text.matchAll(/[^\n]{1,600}(?=\n|$)|[^\n]{1,600}[.。,;](?!\d)|[^\n]{1,600}/g)) {
    if (!CUE.test(line)) continue;
    today ??= wallClock(clock);
    const plain = plainMoments(line, today.year);
    for (const moment of await parseLine(plain.text, today, clock)) {
      const { start, end } = plain.origin(moment);
      moments.push({ ...moment, start: index + start, end: index + end });
    }
  }
  return moments;
}

async function parseLine(line: string, today: DateTime, clock: Clock): Promise<Moment[]> {
  chronoModule ??= import("chrono-node");
  const chrono = await chronoModule;
  const bare = [...line.matchAll(BARE_DAY)].map((match) => bareDay(match, today));
  const shifts = [...line.matchAll(SHIFT)];
  let rest = [...bare, ...shifts.map(spanOf)].reduce(blank, line);
  const moments = [...bare];
  for (const parser of HAN.test(line) ? [chrono.zh.hans.casual, chrono.en.casual] : [chrono.en.casual]) {
    for (const result of parser.parse(rest, { instant: today.toJSDate(), timezone: 0 })) {
      const found = momentsOf(result, today, clock);
      moments.push(...found);
      rest = found.reduce(blank, rest);
    }
  }
  return moments.map((moment) => shifts.reduce(shifted, moment)).sort((a, b) => a.start - b.start);
}

function shifted(moment: Moment, match: RegExpExecArray): Moment {
  const { start, end } = spanOf(match);
  if (end !== moment.start && start !== moment.end) return moment;
  const [, count, unit = "week", direction] = match;
  const days = (Number(count) || 1) * (/week/i.test(unit) ? 7 : 1) * (/before/i.test(direction ?? "") ? -1 : 1);
  const move = (dates: string[]) => iso(...dates.map((date) => DateTime.fromISO(date, { zone: "utc" }).plus({ days })));
  // People differ on which Friday is the one "after next".
  const meant = /next/i.test(match[0]) ? [...move(moment.days), ...move(move(moment.days))] : move(moment.days);
  return {
    ...moment,
    start: Math.min(start, moment.start),
    end: Math.max(end, moment.end),
    days: meant,
    otherDays: move(moment.otherDays),
  };
}
let chronoModule: Promise<typeof import("chrono-node")> | undefined;

const iso = (...days: DateTime[]) => days.flatMap((day) => day.toISODate() ?? []);

/** "The 3rd" and "下个月5号", which chrono does not read. */
function bareDay(match: RegExpExecArray, today: DateTime): Moment {
  const day = Number(match[1] ?? match[4]);
  const which = match[2] ?? match[3];
  const inMonth = (months: number) => {
    const { year, month } = today.plus({ months });
    return DateTime.utc(year, month, day);
  };
  const isNext = which ? /next|下/i.test(which) : day < today.day;
  const reading = { days: iso(inMonth(isNext ? 1 : 0)), otherDays: which ? [] : iso(inMonth(0)) };
  return { ...spanOf(match), ...reading, times: [], otherTimes: [], unsaid: which ? undefined : "month" };
}

function momentsOf(result: ParsedResult, today: DateTime, clock: Clock): Moment[] {
  const { index, text, start, end } = result;
  // A length of time is no date, and in lower case these are everyday words.
  if (/^(?:for|within) |^(?:sat|sun|wed|may|mar|march)$|^\d+ ?[hms]$|内$/.test(text)) return [];
  const span = { start: index, end: index + text.length };
  const first = { ...span, ...readDay(start, text, today, clock), ...readTime(start, text) };
  const moments = [first];
  if (end) {
    const last = { ...span, ...readDay(end, text, today, clock), ...readTime(end, text) };
    // In "下午两点到四点" the afternoon is said once, for both ends.
    const later = [...last.times, ...last.otherTimes].sort().find((time) => time > (first.times[0] ?? ""));
    moments.push(first.times.length === 1 && later ? { ...last, times: [later] } : last);
  }
  return moments
    .map((moment, at) => inUserZone(moment, at === 0 || !end ? start : end, text, clock))
    .filter(({ days, times, month }) => days.length + times.length > 0 || month);
}

type DayReading = Pick<Moment, "days" | "otherDays" | "unsaid" | "month">;

function readDay(parts: ParsedComponents, text: string, today: DateTime, { locale }: Clock): DayReading {
  const day = DateTime.utc(parts.get("year") ?? 0, parts.get("month") ?? 0, parts.get("day") ?? 0);
  if (!parts.isCertain("day") && !parts.isCertain("weekday")) {
    if (/^this (?:morning|afternoon|evening)/i.test(text)) return { days: iso(today), otherDays: [] };
    return { days: [], otherDays: [], month: parts.isCertain("month") ? day.toFormat("yyyy-MM") : undefined };
  }
  if (!parts.isCertain("day")) return readWeekday(day, text, today.startOf("day"));
  if (/^(?:next|last|this) (?:week|month|year)$/i.test(text)) return { days: [], otherDays: [] };

  const [, left, , right] = NUMERIC_DAY.exec(text) ?? [];
  const swapped = DateTime.utc(day.year, day.day, day.month);
  const isEitherWay = left !== undefined && Number(left) !== Number(right) && swapped.isValid;
  const order = isEitherWay ? conventionsOf(locale).first : "month";
  const days = order === "month" ? [day] : order === "day" ? [swapped] : [day, swapped];
  if (parts.isCertain("year")) return { days: iso(...days), otherDays: [] };
  const coming = days.map((one) => one.set({ year: today.year + (one.ordinal < today.ordinal ? 1 : 0) }));
  // chrono picks the nearest year, which may be the last one.
  const otherDays = days.length > 1 ? [] : days.flatMap((one) => iso(one, one.set({ year: today.year })));
  return { days: iso(...coming), otherDays, unsaid: "year" };
}

function readWeekday(day: DateTime, text: string, today: DateTime): DayReading {
  const coming = today.plus({ days: (day.weekday - today.weekday + 7) % 7 });
  const week = (weeks: number) => coming.plus({ weeks });
  if (/weekend/i.test(text)) return { days: [], otherDays: iso(day, day.plus({ days: 1 })) };
  if (/last|past|上个?[周星礼]/i.test(text)) return { days: iso(day), otherDays: iso(week(-1)) };
  const inThisWeek = today.set({ weekday: day.weekday as 1 });
  if (/next week/i.test(text)) return { days: iso(inThisWeek.plus({ weeks: 1 })), otherDays: iso(day) };
  if (/next/i.test(text)) return { days: iso(day), otherDays: iso(coming > today ? coming : week(1)) };
  if (/this|[这本]/i.test(text)) return { days: iso(coming), otherDays: iso(inThisWeek) };
  return { days: iso(coming), otherDays: coming > today ? [] : iso(week(1)) };
}

function readTime(parts: ParsedComponents, text: string): Pick<Moment, "times" | "otherTimes"> {
  if (!parts.isCertain("hour")) return { times: /中午|正午/.test(text) ? ["12:00"] : [], otherTimes: [] };
  const [hour, minute, second] = [parts.get("hour") ?? 0, parts.get("minute") ?? 0, parts.get("second") ?? 0];
  const at = (hours: number) =>
    [hours, minute, ...(second ? [second] : [])].map((part) => String(part).padStart(2, "0")).join(":");
  const isPadded = hour < 10 && text.includes(`0${hour}:`);
  if (
    parts.isCertain("meridiem") ||
    hour === 0 ||
    hour >= 12 ||
    isPadded ||
    /[ap]\.?m\b|\dT|\d{4}-|now|in /i.test(text)
  ) {
    return { times: [at(hour)], otherTimes: [] };
  }
  // "9:30" is how a 24-hour clock is written, but few who write "3:30" mean the night.
  return hour >= 7 && text.includes(":")
    ? { times: [at(hour)], otherTimes: [at(hour + 12)] }
    : { times: [at(hour), at(hour + 12)], otherTimes: [] };
}

/** Moves a time that names its own zone to the user's. */
function inUserZone(moment: Moment, parts: ParsedComponents, text: string, { timeZone }: Clock): Moment {
  if (!parts.isCertain("timezoneOffset") || !/(?:Z|[A-Z]{1,3}T|UTC|[+-]\d\d:?\d\d)\)?$/.test(text)) return moment;
  if (moment.times.length !== 1) return moment;
  const local = DateTime.fromJSDate(parts.date(), { zone: timeZone });
  return {
    ...moment,
    days: moment.days.length === 1 ? iso(local) : moment.days,
    times: [local.toFormat(local.second ? "HH:mm:ss" : "HH:mm")],
    otherDays: moment.days,
    otherTimes: moment.times,
  };
}
