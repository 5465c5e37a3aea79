import { setTimeout as sleep } from "node:timers/promises";
import type { Jiti } from "jiti";
import { isObject } from "../../tools/json.js";

let loader: Promise<Jiti> | undefined;

async function createLoader(): Promise<Jiti> {
  const [{ createJiti }, skillgraph] = await Promise.all([import("jiti"), import("../../index.js")]);
  return createJiti(import.meta.url, {
    // Where the runtime can read the file itself, it shares its modules, and their state, with the application.
    tryNative: true,
    interopDefault: false,
    // A folder then works wherever it lies, with the copy of the package that loaded it.
    virtualModules: { skillgraph },
  });
}

/** A TypeScript or JavaScript module's exports. The keys of a default object, as in CommonJS, count as exports. */
export async function importModule(file: string): Promise<Record<string, unknown>> {
  loader ??= createLoader();
  const loaded: unknown = await (await loader).import(file);
  const exports: Record<string, unknown> = isModule(loaded) ? { ...loaded } : { default: loaded };
  // CommonJS that was compiled from a module arrives wrapped twice.
  const main = isModule(exports.default) ? { ...exports.default } : exports;
  return { ...(isPlainObject(main.default) && main.default), ...exports, ...main };
}

const LONGEST_TURN_MS = 10_000;
let turn: Promise<unknown> = Promise.resolve();

/**
 * As `importModule`, one at a time: jiti evaluates a module twice if two of its importers load at once,
 * which would split a connection pool or a counter. One that hangs holds up the others for a while only.
 */
export function importInTurn(file: string): Promise<Record<string, unknown>> {
  const ready = turn;
  const imported = ready.then(() => importModule(file));
  turn = Promise.race([imported.catch(() => {}), ready.then(() => sleep(LONGEST_TURN_MS, undefined, { ref: false }))]);
  return imported;
}

function isModule(value: unknown): value is Record<string, unknown> {
  return isObject(value) && (value.__esModule === true || Reflect.get(value, Symbol.toStringTag) === "Module");
}

export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isObject(value) && [null, Object.prototype].includes(Object.getPrototypeOf(value));
}
