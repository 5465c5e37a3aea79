import { readFileSync, statSync } from "node:fs";

export const MB = 1024 * 1024;

/**
 * Reads UTF-8, or UTF-16 with a byte order mark, and ends every line with "\n".
 * The error's message does not name the file.
 */
export function readText(file: string, maxBytes: number): string {
  const stats = statSync(file);
  if (!stats.isFile()) throw new Error("This is not a regular file.");
  if (stats.size > maxBytes) throw new Error(`The file is larger than the limit of ${maxBytes / MB} MB.`);
  const bytes = readFileSync(file);
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes("\0")) return text.replace(/\r\n?/g, "\n");
  } catch {}
  throw new Error("The file is not UTF-8 text. Save it as UTF-8.");
}
