import { MB, readText } from "../library/loaders/files/read-text.js";
import { messageOf } from "../library/loaders/load-error.js";
import { InputError } from "./input-error.js";

const MOST_BYTES = 256 * MB;

export function readInput(path: string): string {
  try {
    return readText(path, MOST_BYTES);
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === "ENOENT";
    throw new InputError(`${path}: ${isMissing ? "There is no such file." : messageOf(error)}`);
  }
}

export function readJson(path: string): unknown {
  const text = readInput(path);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON: ${messageOf(error)}`);
  }
}
