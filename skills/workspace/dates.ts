import { DateTime } from "luxon";
import type { Caller } from "skillgraph";

export function today({ timeZone }: Caller): DateTime<true> {
  return DateTime.now().setZone(timeZone).startOf("day") as DateTime<true>;
}
