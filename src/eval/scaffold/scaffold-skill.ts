import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { InputError } from "../input-error.js";
import { handlerSource, TEMPLATES, testSource } from "./templates.js";

type Kind = keyof typeof TEMPLATES;
export const TEMPLATE_NAMES = [...(Object.keys(TEMPLATES) as Kind[]), "gateway"] as const;

export interface ScaffoldOptions {
  /** As domain-action-object. A gateway takes its domain's name. */
  name: string;
  /** The library's folder. The skill gets a folder of its own there. */
  folder: string;
  /** Default: the action in the name, if that is a template's name. */
  template?: (typeof TEMPLATE_NAMES)[number];
}

/** Writes a skill that loads, runs and passes its own test, and returns its files. It overwrites nothing. */
export async function scaffoldSkill({ name, folder, template }: ScaffoldOptions): Promise<string[]> {
  if (!/^[a-z][a-z\d]*(-[a-z\d]+)*$/.test(name) || name.length > 50) {
    throw new InputError(
      'Write the name as up to 50 lower-case letters, digits and hyphens, as in "order-get-status".',
    );
  }
  const kind = TEMPLATE_NAMES.find((known) => known === (template ?? name.split("-")[1]));
  if (!kind) throw new InputError(`Choose a template for ${name} with --template: ${TEMPLATE_NAMES.join(", ")}.`);
  const root = join(folder, name);
  if (existsSync(root)) throw new InputError(`${root} already exists. Choose another name.`);

  const { stringify } = await import("yaml");
  const files = Object.entries(kind === "gateway" ? gatewayFiles(name) : skillFiles(name, kind));
  for (const [file, content] of files) {
    await mkdir(dirname(join(root, file)), { recursive: true });
    await writeFile(join(root, file), typeof content === "string" ? content : stringify(content), { flag: "wx" });
  }
  return files.map(([file]) => join(root, file));
}

function skillFiles(name: string, kind: Kind): Record<string, string | object> {
  const [domain = name] = name.split("-");
  const template = TEMPLATES[kind](domain);
  return {
    "manifest.yaml": { name, domain, version: "1", ...template.manifest },
    "handler.ts": handlerSource(template),
    "skill.test.mjs": testSource(name, template.sample),
  };
}

function gatewayFiles(name: string): Record<string, string | object> {
  const [domain = name] = name.split("-");
  const children = { list: `${name}-list-all`, get: `${name}-get-detail` };
  const gateway = {
    domain,
    description: `Looks up ${domain} records, several or one.`,
    when_to_use: `The user asks about any ${domain}.`,
    skills: Object.values(children),
  };
  const { sample } = TEMPLATES.get(domain);
  const childFiles = Object.entries(children).flatMap(([kind, child]) =>
    Object.entries(skillFiles(child, kind as Kind)).map(([file, content]) => [join(child, file), content]),
  );
  return {
    "registry.yaml": { gateways: { [name]: gateway } },
    "skill.test.mjs": testSource(name, { ...sample, args: { skill: children.get, args: sample.args } }),
    ...Object.fromEntries(childFiles),
  };
}
