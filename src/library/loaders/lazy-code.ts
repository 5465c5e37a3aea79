import { existsSync } from "node:fs";
import { basename, dirname, resolve } from "node:path";
import { SkillError } from "../../tools/run/skill-error.js";
import type { Path, SourceDocument } from "./files/source-document.js";
import { importInTurn } from "./import-module.js";
import { describePlace, messageOf } from "./load-error.js";

type Exports = Record<string, unknown>;

/**
 * The functions that one file names. Calling any of them imports and checks them all, so a missing one
 * is found before a write, and from then on the calls are synchronous.
 */
export class LazyCode {
  readonly #wanted: { file: string; name: string; path: Path }[] = [];
  #modules?: Map<string, Exports>;

  constructor(
    private readonly document: SourceDocument,
    private readonly handler?: { file: string; read(exports: Exports): Exports },
  ) {}

  /** A stand-in for `name` in the handler, or for `./file.ts#name`. */
  function<Signature>(reference: string, path: Path): Signature {
    const { file, name } = this.#locate(reference, path);
    this.#wanted.push({ file, name, path });
    return this.#standIn(file, name);
  }

  /** As `function`, for an export of the handler that may be absent. It then returns undefined. */
  optional<Signature>(name: string): Signature {
    return this.#standIn(this.handler?.file ?? "", name);
  }

  #standIn<Signature>(file: string, name: string): Signature {
    const call = (args: unknown[]) => {
      const exports = this.#modules?.get(file);
      const target = exports?.[name];
      return typeof target === "function" ? target.apply(exports, args) : undefined;
    };
    return ((...args: unknown[]) => (this.#modules ? call(args) : this.load().then(() => call(args)))) as Signature;
  }

  #locate(reference: string, path: Path): { file: string; name: string } {
    const [, module, name = "default"] = /^([^#]*\.[cm]?[jt]s)(?:#(.+))?$/i.exec(reference) ?? [];
    if (module) {
      const file = resolve(dirname(this.document.placeOf([]).file), module.replaceAll("\\", "/"));
      if (!existsSync(file)) this.document.report(path, `There is no file ${module}.`);
      return { file, name };
    }
    if (!this.handler || !/^[\p{ID_Continue}$]+$/u.test(reference)) {
      const forms = `${this.handler ? "an export of the handler, or " : ""}./file.ts#name`;
      this.document.report(path, `"${reference}" does not name a function. Write ${forms}.`);
    }
    return { file: this.handler?.file ?? "", name: reference };
  }

  async load(): Promise<void> {
    if (this.#modules) return;
    const modules = new Map<string, Exports>();
    for (const { file, name, path } of this.#wanted) {
      try {
        if (!modules.has(file)) {
          const exports = await importInTurn(file);
          modules.set(file, file === this.handler?.file ? this.handler.read(exports) : exports);
        }
        if (typeof modules.get(file)?.[name] !== "function") throw new Error(`It exports no function "${name}".`);
      } catch (cause) {
        const place = describePlace(this.document.placeOf(path));
        const message = `${place}: ${basename(file)} could not be loaded, so nothing ran. ${messageOf(cause)}`;
        // The model gets the error too, but only the developer can fix it.
        process.emitWarning(message);
        throw new SkillError(message, { retryable: false, noEffect: true });
      }
    }
    this.#modules = modules;
  }
}
