import { isDeepStrictEqual } from "node:util";
import type { Json, JsonObject } from "../json.js";

interface Action {
  skill: string;
  args: JsonObject;
}

const OPPOSITES = (
  "on/off enable/disable open/close start/stop pause/resume add/remove add/delete create/delete book/cancel " +
  "create/cancel grant/revoke show/hide up/down join/leave attach/detach archive/restore delete/restore close/reopen " +
  "true/false 开/关 启/停 启/禁 加/删 建/删 订/消"
)
  .split(" ")
  .map((pair) => pair.split("/"));
const SETTING_VERBS = "set update edit change switch turn rename assign 设 改".split(" ");
const STATE_WORDS = ["state", "status", "mode", "level", "power", "on", "enabled", "active"];
const TARGET_WORDS = ["id", "ids", "key", "uuid", "path", "url", "email"];

function wordsOf(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z\d])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[a-z\d]+|\p{Script=Han}/gu) ?? []
  );
}

const mentions = (name: string, words: readonly string[]) => wordsOf(name).some((word) => words.includes(word));

function areOpposite(one: string, other: string): boolean {
  const [ours, theirs] = [wordsOf(one), wordsOf(other)];
  const reverses = (a: string, b: string) =>
    b === `un${a}` || b === `de${a}` || b === `dis${a}` || OPPOSITES.some(([x, y]) => x === a && y === b);
  return ours.some((a) => theirs.some((b) => reverses(a, b) || reverses(b, a)));
}

function isState(param: string, before: Json | undefined, after: Json | undefined): boolean {
  const areWords = typeof before !== "object" && typeof after !== "object";
  return mentions(param, STATE_WORDS) || (areWords && areOpposite(String(before), String(after)));
}

/**
 * Whether `later` plainly reverses `earlier`, as off does on, so that doing `earlier` again is no repeat. Refunding
 * order B does not undo refunding order A. In doubt the answer is no, which costs the user one question.
 */
export function undoes(later: Action, earlier: Action): boolean {
  const changed = Object.keys({ ...earlier.args, ...later.args }).filter(
    (param) => !isDeepStrictEqual(earlier.args[param], later.args[param]),
  );
  if (later.skill !== earlier.skill) {
    const sameTarget = changed.every((param) => !(param in earlier.args && param in later.args));
    const [ours, theirs] = [wordsOf(later.skill), wordsOf(earlier.skill)];
    // Cancelling an order does not undo booking a room.
    const sameKind = ours.filter((word) => !theirs.includes(word)).length === 1;
    const sharesArgument = Object.keys(later.args).some((param) => param in earlier.args);
    return sameTarget && (sameKind || sharesArgument) && areOpposite(later.skill, earlier.skill);
  }
  if (changed.length === 0) return false;
  if (changed.some((param) => mentions(param, TARGET_WORDS))) return false;
  if (changed.every((param) => isState(param, earlier.args[param], later.args[param]))) return true;
  return mentions(later.skill, SETTING_VERBS);
}
