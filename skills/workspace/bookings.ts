import { SkillError } from "skillgraph";

export const OVERLAPS = "day = ? AND ends > ? AND starts < ?";

export function endOf({ starts, ends }: { starts: string; ends?: string }): string {
  const hour = Number(starts.slice(0, 2));
  const end = ends ?? (hour === 23 ? "24:00" : `${String(hour + 1).padStart(2, "0")}${starts.slice(2)}`);
  if (end <= starts) throw new SkillError("A meeting must end after it starts.", { type: "invalid_arguments" });
  return end;
}
