import type { AnyTool } from "../../tools/adopt-tool.js";
import { defineSkill } from "../../tools/define-skill.js";
import { isObject } from "../../tools/json.js";
import type { ExecutionSettings } from "../../tools/run/execution-settings.js";
import type { SourceDocument } from "./files/source-document.js";
import { findHandler } from "./find-handler.js";
import { type Manifest, manifestFormat } from "./formats/manifest-format.js";
import { readFormat } from "./formats/read-format.js";
import { joinProse } from "./formats/settings-format.js";
import { LazyCode } from "./lazy-code.js";
import type { LoadProblem } from "./load-error.js";
import { defineAt, openYaml } from "./load-file.js";
import { checkSchema, readParams } from "./read-params.js";

/** Looks up the domain that a registry gives to a skill. */
export type DomainOf = (skill: string) => string | undefined;

/** A handler that exports one of these expects it to apply, but metadata is read without running code. */
const MANIFEST_ONLY = ["approval", "roles", "requires", "rateLimit", "reconcile", "fallbacks"] as const;

export function loadManifest(file: string, problems: LoadProblem[], domainOf?: DomainOf): AnyTool | undefined {
  const document = openYaml(file, problems);
  if (!document) return undefined;
  const manifest = readFormat(manifestFormat, document);
  const { name, input, output, outputSchema, params, schema, handler, approval, reconcile, fallbacks, ...plain } =
    manifest;
  const code = new LazyCode(document, {
    file: findHandler(handler, document),
    read: (exports) => readHandler(exports, manifest),
  });
  const definition = {
    ...joinProse(plain),
    ...readParams({ input, params, schema }, document, code),
    ...readOutput({ description: plain.description, output, outputSchema }, document),
    ...readRecovery({ approval, reconcile, fallbacks }, code),
    run: code.function<() => unknown>("run", ["handler"]),
    summarize: code.optional<() => unknown>("summarize"),
    suggest: code.optional<() => string>("suggest"),
    // Called before the first attempt, so that compiling does not count against the skill's deadline.
    loadCode: () => code.load(),
  };
  if (name === undefined) return undefined;
  return defineAt(document, [], () => defineSkill({ ...definition, name, domain: plain.domain ?? domainOf?.(name) }));
}

function readHandler(exports: Record<string, unknown>, manifest: Manifest): Record<string, unknown> {
  const unused = MANIFEST_ONLY.find((key) => exports[key] !== undefined && manifest[key] === undefined);
  if (unused) throw new Error(`It exports "${unused}", which applies only if the manifest sets it. Set it there.`);
  return { ...exports, run: exports.run ?? exports.handler ?? exports.default };
}

function readOutput({ description = "", output, outputSchema }: Manifest, document: SourceDocument) {
  if (outputSchema && isObject(output)) document.report(["output"], "Keep one of output and output_schema.");
  const schema = isObject(output) ? output : outputSchema;
  return {
    description: output && !isObject(output) ? `${description}\nOutput: ${output}` : description,
    outputSchema: schema && checkSchema(schema, [outputSchema ? "outputSchema" : "output"], document),
  };
}

function readRecovery({ approval, reconcile, fallbacks }: Manifest, code: LazyCode): ExecutionSettings<unknown> {
  return {
    approval: isObject(approval)
      ? { ...approval, when: approval.when ? code.function(approval.when, ["approval", "when"]) : undefined }
      : approval,
    reconcile: reconcile ? code.function(reconcile === true ? "reconcile" : reconcile, ["reconcile"]) : undefined,
    fallbacks: fallbacks?.map(({ name, run = name, asOf }, at) => ({
      name,
      run: code.function(run, ["fallbacks", at, "run"]),
      asOf: asOf ? code.function(asOf, ["fallbacks", at, "asOf"]) : undefined,
    })),
  };
}
