import { aliasOf } from "../../tools/alias.js";

const IDENTIFIER = /[A-Za-z\d]+(?:[_.:/-]+[A-Za-z\d]+)*/g;
const HAS_PARTS = /[_.:/-]|[a-z\d][A-Z]/;

/** Finds the skills that a request names outright. */
export class NamedSkills {
  readonly #byPlainName = new Map<string, string[]>();
  readonly #byIdentifier = new Map<string, string>();

  add(name: string): void {
    const key = plain(name);
    this.#byPlainName.set(key, [...(this.#byPlainName.get(key) ?? []), name]);
    for (const identifier of identifiersOf(name)) this.#byIdentifier.set(identifier, name);
  }

  remove(name: string): void {
    const rest = this.#byPlainName.get(plain(name))?.filter((other) => other !== name) ?? [];
    if (rest.length > 0) this.#byPlainName.set(plain(name), rest);
    else this.#byPlainName.delete(plain(name));
    for (const identifier of identifiersOf(name)) this.#byIdentifier.delete(identifier);
  }

  /** The whole request in any case or spacing, or else identifiers of several parts typed as they are. */
  find(request: string): string[] {
    const whole = this.#byPlainName.get(plain(request)) ?? [];
    const exact = whole.filter((name) => request.includes(name.normalize("NFKC")));
    if (whole.length > 0) return exact.length > 0 ? exact : whole;
    const typed = [...(request.match(IDENTIFIER) ?? []), ...request.split(/[\s,;!?。、“”"'`()]+/)];
    return [...new Set(typed.flatMap((word) => this.#byIdentifier.get(word) ?? []))];
  }
}

function identifiersOf(name: string): string[] {
  return HAS_PARTS.test(name) ? [name.normalize("NFKC"), aliasOf(name)] : [];
}

function plain(text: string): string {
  return (
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "") || text
  );
}
