/** A stretch of a text. */
export interface Span {
  start: number;
  end: number;
}

const BEYOND_ASCII = /\P{ASCII}/u;
export const HAN = /\p{Script=Han}/u;

/** Full-width characters as plain ones. A Chinese comma never groups digits, so it keeps them apart. */
export function tidy(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  return text
    .replaceAll("，", ", ")
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[‐‑–−]/g, "-");
}

/** The form in which texts are compared: no case, width or accents. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return tidy(text)
    .normalize("NFD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC")
    .toLowerCase();
}

/** The words of a text or a name in any style. Each Chinese character is one. */
export function wordsOf(text: string): string[] {
  return fold(text.replace(/([a-z])([A-Z])/g, "$1 $2")).match(WORD) ?? [];
}
const WORD = /\p{Script=Han}|\d+(?:\.\d+)*|(?:(?!\p{Script=Han})[\p{L}\p{M}])+[+#]*/gu;

export const escapeRegExp = (text: string) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

/** Where `phrase` stands in `text` as whole words. Chinese has no spaces, so there any position counts. */
export function findPhrase(text: string, phrase: string): Span | undefined {
  const literal = escapeRegExp(tidy(phrase).trim()).replace(/[\s_-]+/g, "[\\s_-]+");
  const before = /^\w/.test(literal) ? "(?<![a-z0-9])" : "";
  const after = /\w$/.test(literal) ? "(?![a-z0-9])" : "";
  const match = literal ? new RegExp(before + literal + after, "i").exec(text) : null;
  return match ? spanOf(match) : undefined;
}

export function spanOf(match: RegExpExecArray): Span {
  return { start: match.index, end: match.index + match[0].length };
}

/** Takes a span out and keeps every position. */
export function blank(text: string, { start, end }: Span): string {
  return text.slice(0, start) + BLANK.repeat(end - start) + text.slice(end);
}
export const BLANK = "\u2063";

export interface Edit extends Span {
  text: string;
}

/** A text that is rewritten for a parser, and remembers where each part of it came from. */
export class Rewritten {
  constructor(
    readonly text: string,
    /** Maps a span of this text to the original. */
    readonly origin: (span: Span) => Span = (span) => span,
  ) {}

  replace(pattern: RegExp, write: (...groups: string[]) => string): Rewritten {
    return this.edit([...this.text.matchAll(pattern)].map((match) => ({ ...spanOf(match), text: write(...match) })));
  }

  /** The edits are in order and do not overlap. */
  edit(edits: readonly Edit[]): Rewritten {
    if (edits.length === 0) return this;
    const pieces = edits.map((edit, at) => this.text.slice(edits[at - 1]?.end ?? 0, edit.start) + edit.text);
    const back = (position: number, side: keyof Span) => {
      let shift = 0;
      for (const edit of edits) {
        if (position <= edit.start + shift) break;
        if (position < edit.start + shift + edit.text.length) return edit[side];
        shift += edit.text.length - (edit.end - edit.start);
      }
      return position - shift;
    };
    return new Rewritten(pieces.join("") + this.text.slice(edits.at(-1)?.end), ({ start, end }) =>
      this.origin({ start: back(start, "start"), end: back(end, "end") }),
    );
  }
}
