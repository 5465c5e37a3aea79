import { findSpelledNumbers } from "./number-words.js";
import { Rewritten } from "./text.js";

const HOUR = "(\\d{1,2}(?::\\d\\d)?)";
/** chrono takes the 12 of "on Friday, 12 people" for noon. */
const COUNT =
  /(?<=, |\b(?:at|from) )\d{1,2}(?: to \d+)?(?= (?!(?:second|minute|hour|day|week|month|year|work|sound|suit|thank|seem|look|thi)s)(?:people|[a-z]{3,}s)\b)/gi;
const ENGLISH_UNITS: Record<string, string> = { 小时: "hours", 分钟: "minutes", 周: "weeks", 星期: "weeks" };
const PART_OF_DAY = "(morning|afternoon|evening|night)";

function clockTime(hour: number, minutes: number): string {
  return minutes < 0 ? `${hour - 1 || 12}:${60 + minutes}` : `${hour}:${String(minutes).padStart(2, "0")}`;
}

function meridiem(time: string, part: string): string {
  const hour = Number.parseInt(time, 10);
  if (hour > 12) return time.includes(":") ? time : `${time}:00`;
  const isSmallHours = /night/i.test(part) && (hour < 5 || hour === 12);
  return `${time}${/morning/i.test(part) || isSmallHours ? "am" : "pm"}`;
}

/** Rewrites the ways of saying dates and times that chrono misreads or misses into ones that it knows. */
export function plainMoments(text: string, thisYear: number): Rewritten {
  const digits = findSpelledNumbers(text).map(({ start, end, value, isOrdinal }) => ({
    start,
    end,
    text: isOrdinal ? `${value}th` : text[end] === "分" ? String(value).padStart(2, "0") : String(value),
  }));
  return new Rewritten(text)
    .edit(digits)
    .replace(/一点/g, () => "些")
    .replace(/(?<=\d) ?o['"]? ?clock/gi, () => " o'clock")
    .replace(/\b(?:the )?day (after tomorrow|before yesterday)/gi, (_, which) =>
      /after/i.test(which) ? "2 days from now" : "2 days ago",
    )
    .replace(/\b(?:a )?(half|quarter|\d{1,2})(?: minutes)? (past|after) (\d{1,2})\b/gi, (_, part, _past, hour) =>
      clockTime(Number(hour), /half/i.test(part) ? 30 : Number(part) || 15),
    )
    .replace(/\b(?:(?:a )?quarter|(\d{1,2}) minutes) (?:to|till|before) (\d{1,2})\b/gi, (_, minutes, hour) =>
      clockTime(Number(hour), -(Number(minutes) || 15)),
    )
    .replace(/(?<=\bat )(\d{1,2}) ([1-5]\d)\b|\b(\d{1,2}) ([1-5][05])(?= ?[ap]\.?m\b| in the )/gi, (found) =>
      found.replace(" ", ":"),
    )
    .replace(new RegExp(`\\b${HOUR}(?: o'clock)? (?:in the|at|this) ${PART_OF_DAY}`, "gi"), (found, time, part) =>
      /this/i.test(found) ? `today ${meridiem(time, part)}` : meridiem(time, part),
    )
    .replace(
      new RegExp(
        `(this |to)?${PART_OF_DAY},? (?:at |around )?${HOUR}(?: o'clock)?(?![\\d:/-]|th|st|nd|rd| ?[ap]\\.?m\\b| (?:people|of))`,
        "gi",
      ),
      (_, today, part, time) => `${today ? "today " : ""}at ${meridiem(time, part)}`,
    )
    .replace(/\b(?:around|about|by) (?=\d{1,2}(?::\d\d| ?[ap]\.?m\b| o'clock))/gi, () => "at ")
    .replace(/(?<=\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?),? the (?=\d)/gi, () => " ")
    .replace(COUNT, (digits) => "#".repeat(digits.length))
    .replace(/\bbetween (\d{1,2}(?::\d\d)?) and (?=\d{1,2}(?::\d\d)? ?[ap]\.?m\b)/gi, (_, from) => `from ${from} to `)
    .replace(/中午(?=[12]点)/g, () => "下午")
    .replace(
      /(半|\d+)个?(小时|分钟|周|星期)[以之]?后/g,
      (_, count, unit) => ` in ${Number(count) || 0.5} ${ENGLISH_UNITS[unit]} `,
    )
    .replace(/(?<![下上个\d])(?:本|这个)?月底/g, () => " end of the month ")
    .replace(/(?<=点)([13])刻/g, (_, quarters) => `${Number(quarters) * 15}分`)
    .replace(/(去|今|明|后|前)年(?=\d{1,2}月)/g, (_, which) => `${thisYear + "前去今明后".indexOf(which) - 2}年`)
    .replace(
      /(\d{1,2}月)(\d{1,2})[日号]? ?[到至~-] ?(\d{1,2})[日号]/g,
      (_, month, from, to) => `${month}${from}日到${month}${to}日`,
    );
}
