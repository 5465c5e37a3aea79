import { stemmer } from "stemmer";
import { type Clock, findMoments, type Moment } from "../values/moments.js";
import { findNumbers, type Quantity } from "../values/numbers.js";
import { fold, tidy, wordsOf } from "../values/text.js";

/** A path, URL, host, file name or e-mail address. */
export const isLocator = (token: string) => /^[~.]*\/|\/.*\/|\w\\|\w@\w|\w\.[a-z]{2,4}\b/.test(token);

export const stemsOf = (text: string) => wordsOf(text).map((word) => (/^[a-z]{4,}$/.test(word) ? stemmer(word) : word));

const WRITTEN_MOMENT =
  /\d[:/]\d|\d\.\d+\.\d|\d ?[ap]\.?m\b|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\b|\w(?:day|morrow)\b|[月点天周]/i;

/** A text that values may come from. Each way of reading it is worked out when it is first needed. */
export class Passage {
  #text?: string;
  #folded?: string;
  #words?: string;
  #stems?: Set<string>;
  #numbers?: Quantity[];
  #moments?: Promise<Moment[]>;

  constructor(
    private readonly read: () => string,
    /** A proposal that the user accepted counts as theirs. */
    readonly from: "user" | "result" | "host",
    private readonly clock: Clock,
    /** For a result, its call's arguments. For the user's words, the question that they follow. */
    readonly prompt?: Passage,
  ) {}

  get text(): string {
    this.#text ??= tidy(this.read());
    return this.#text;
  }

  get folded(): string {
    this.#folded ??= fold(this.text);
    return this.#folded;
  }

  /** A path, a host or an address is one value, and gives none of the words inside it. */
  get #prose(): string {
    return this.text.replace(/[\w@:/\\.~%?=&+-]+/g, (token) => (isLocator(token) ? " " : token));
  }

  /** Its words, each between spaces. */
  get words(): string {
    this.#words ??= ` ${wordsOf(fold(this.#prose)).join(" ")} `;
    return this.#words;
  }

  get stems(): ReadonlySet<string> {
    this.#stems ??= new Set([...stemsOf(this.#prose), ...stemsOf(fold(this.#prose))]);
    return this.#stems;
  }

  get numbers(): readonly Quantity[] {
    // Tools write numbers as JSON does, whatever the user's locale.
    this.#numbers ??= findNumbers(this.text, this.from === "result" ? "en" : this.clock.locale);
    return this.#numbers;
  }

  moments(): Promise<Moment[]> {
    this.#moments ??= this.#readMoments();
    return this.#moments;
  }

  async #readMoments(): Promise<Moment[]> {
    if (this.from === "result") {
      // A result can be long, and a plain ISO date in it is found without parsing.
      const lines = new Set(this.text.split("\n").filter((line) => WRITTEN_MOMENT.test(line)));
      return findMoments([...lines].join("\n"), this.clock);
    }
    const moments = await findMoments(this.text, this.clock);
    // A user who says what day it is counts from that day.
    const stated = moments.find(({ start }) =>
      /(?:today is|今天是) ?$/i.test(this.text.slice(Math.max(0, start - 10), start)),
    )?.days[0];
    if (!stated || this.from !== "user") return moments;
    return [
      ...moments,
      ...(await findMoments(this.text, { ...this.clock, now: new Date(`${stated}T12:00Z`), timeZone: "UTC" })),
    ];
  }
}
