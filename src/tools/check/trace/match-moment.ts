import { DateTime } from "luxon";
import type { CheckContext } from "../check-context.js";
import type { Leaf } from "../param.js";
import { findMoments, type Moment } from "../values/moments.js";
import { tidy } from "../values/text.js";
import { exactly, type Test } from "./match-text.js";
import type { Passage } from "./passage.js";

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:?\d\d)?)?$/;
const CLOCK_TIME = /^(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(?:Z|[+-]\d\d:?\d\d)?$/;
const END = /\b(?:ends?|to|until|out|return|finish|due|max|before)\b|结束/;
const START = /\b(?:starts?|from|since|begin|min|after)\b|开始/;
const DAY_BOUNDS = ["00:00", "23:59", "23:59:59"];

/** One reading of a value. Each of its tests must pass, and they may pass in different messages. */
type Parts = Test[];

/** The readings of a date or time, any one of which is enough. */
export async function asMoment(leaf: Leaf, context: CheckContext): Promise<Parts[]> {
  const value = tidy(String(leaf.value)).trim();
  const parts = (day?: string, time?: string): Parts => [
    ...(day ? [onDay(day, leaf, context)] : []),
    // Midnight on a day that was given stands for the day.
    ...(time && !(day && DAY_BOUNDS.includes(short(time))) ? [atTime(short(time), leaf)] : []),
  ];
  const [, day, time, offset] = ISO.exec(value) ?? [];
  if (day && offset) {
    const local = DateTime.fromISO(value.replace(" ", "T"), { zone: context.timeZone });
    const inZone = parts(local.toISODate() ?? day, local.toFormat("HH:mm:ss"));
    // Where the user's zone is not known, the value's own offset is as good as ours.
    return context.timeZone ? [inZone] : [inZone, parts(day, time)];
  }
  if (day) return [parts(day, time)];
  const [, clockTime] = CLOCK_TIME.exec(value) ?? [];
  if (clockTime) return [parts(undefined, clockTime)];

  const month = /^(\d{4})[-/.](\d\d)$|^(\d\d)[-/](\d{4})$/.exec(value);
  if (month) return [[inMonth(`${month[1] ?? month[4]}-${month[2] ?? month[3]}`)]];
  const moments = await findMoments(value, { ...context, locale: undefined });
  const either = (tests: Test[]): Parts =>
    tests.length === 0
      ? []
      : [async (passage) => (await Promise.all(tests.map((test) => test(passage)))).includes(true)];
  const written = moments.flatMap(({ days, times, month: named }) => [
    ...either(days.flatMap((one) => parts(one))),
    ...either(times.flatMap((one) => parts(undefined, one))),
    ...(named ? [inMonth(named)] : []),
  ]);
  return written.length > 0 ? [written] : [];
}

const short = (time: string) => time.replace(/^(\d\d:\d\d):00$/, "$1");

function inMonth(month: string): Test {
  const isWritten = new RegExp(`${month.slice(0, 4)}(?:年0?${Number(month.slice(5))}月|-${month.slice(5)}(?!\\d))`);
  return async (passage) =>
    isWritten.test(passage.text) || (await passage.moments()).some((moment) => moment.month === month);
}

function onDay(day: string, leaf: Leaf, { now }: CheckContext): Test {
  const isWritten = new RegExp(`(?<!\\d)${day}(?!\\d)`);
  const date = DateTime.fromISO(day, { zone: "utc" });
  const isBound = END.test(leaf.name) ? date.day === date.daysInMonth : START.test(leaf.name) && date.day === 1;
  const isWholeMonth = inMonth(day.slice(0, 7));

  function means({ days, otherDays, unsaid }: Moment, passage: Passage, all: readonly Moment[]): boolean {
    // The model's choice between 3 April and 4 March is a guess.
    if (days.length > 1) return false;
    if (days[0] === day || otherDays.includes(day)) return true;
    if (unsaid === "year")
      return days[0]?.slice(4) === day.slice(4) && (!now || passage.text.includes(day.slice(0, 4)));
    const isSameMonth = (other: Moment) =>
      other.unsaid !== "month" &&
      other.days.some((one) => one.slice(5, 7) === day.slice(5, 7) && (!now || one.startsWith(day.slice(0, 4))));
    return unsaid === "month" && days[0]?.slice(8) === day.slice(8) && all.some(isSameMonth);
  }

  return async (passage) => {
    if (isWritten.test(passage.text)) return true;
    const moments = await passage.moments();
    if (moments.some((moment) => means(moment, passage, moments))) return true;
    if (passage.from !== "user") return false;
    if (isBound && (await isWholeMonth(passage))) return true;
    return lengthsOfTime(passage, leaf).some((seconds) => {
      const start = seconds >= 86_400 && date.minus({ seconds }).toISODate();
      return moments.some(({ days }) => days.length === 1 && days[0] === start);
    });
  };
}

function atTime(time: string, leaf: Leaf): Test {
  const isWritten = new RegExp(`(?<![\\d:+]|\\d:\\d\\d-(?=\\d\\d:\\d\\d"))${time}(?::00)?(?![\\d:]| ?[ap]\\.?m)`, "i");
  const isSaid = exactly(time);
  return async (passage) => {
    if (passage.from === "user" ? time >= "13" && isSaid(passage) : isWritten.test(passage.text)) return true;
    const times = (await passage.moments()).flatMap((moment) => [
      ...moment.times,
      ...(passage.from === "user" ? moment.otherTimes : []),
    ]);
    const before = (seconds: number) => DateTime.fromISO(time, { zone: "utc" }).minus({ seconds }).toFormat("HH:mm");
    return (
      times.includes(time) ||
      lengthsOfTime(passage, leaf).some((seconds) => seconds < 86_400 && times.includes(before(seconds)))
    );
  };
}

/** "At 3pm for two hours" gives an end too. In seconds. */
function lengthsOfTime({ numbers, from }: Passage, { name }: Leaf): number[] {
  if (from !== "user" || !END.test(name)) return [];
  return numbers.flatMap(({ value, unit }) => (unit?.measures === "time" ? value * unit.size : []));
}
