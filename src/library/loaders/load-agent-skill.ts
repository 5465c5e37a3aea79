import { dirname } from "node:path";
import { z } from "zod/v4";
import type { AnyTool } from "../../tools/adopt-tool.js";
import { defineSkill } from "../../tools/define-skill.js";
import { listBundledFiles, readBundledFile } from "./files/bundled-files.js";
import { parseYaml } from "./files/source-document.js";
import { readFormat } from "./formats/read-format.js";
import { joinProse, plainKeys, routingKeys, word } from "./formats/settings-format.js";
import type { LoadProblem } from "./load-error.js";
import { defineAt, openText } from "./load-file.js";
import type { DomainOf } from "./load-manifest.js";

/** Loose, because other agents add keys of their own. */
const frontMatterFormat = z
  .looseObject({
    ...routingKeys,
    approval: plainKeys.approval,
    name: word.max(64),
    description: word.max(1024),
    license: z.string(),
    compatibility: z.string().max(500),
    metadata: z.looseObject({}).meta({ passThrough: true }),
    allowedTools: z.union([z.string(), z.array(word)]),
  })
  .partial()
  .required({ name: true, description: true });

const FRONT_MATTER = /^((?:\s|<!--(?:(?!-->)[\s\S])*-->)*)---[ \t]*(\n(?:[\s\S]*?\n)??)---[ \t]*(?:\n|$)/;

/** A read that returns the instructions, or one bundled file. Nothing in the folder is ever run. */
export function loadAgentSkill(file: string, problems: LoadProblem[], domainOf?: DomainOf): AnyTool | undefined {
  const text = openText(file, problems);
  if (text === undefined) return undefined;
  const [head, lead = "", yaml] = FRONT_MATTER.exec(text) ?? [];
  if (head === undefined) {
    problems.push({ file, line: 1, message: 'Start with name and description, between two lines of "---".' });
    return undefined;
  }
  const document = parseYaml(lead.replace(/[^\n]/g, "") + yaml, file, problems);
  if (!document) return undefined;
  const { name, license, compatibility, metadata, allowedTools, ...settings } = readFormat(frontMatterFormat, document);
  if (name === undefined) return undefined;
  const body = text.slice(head.length).trim();
  const folder = dirname(file);
  const files = listBundledFiles(folder);

  return defineAt(document, [], () =>
    defineSkill({
      ...joinProse(settings),
      name,
      domain: settings.domain ?? domainOf?.(name),
      effect: "read",
      searchText: [settings.searchText, body].join("\n").trim(),
      schema: { type: "object", properties: files.length > 0 ? { file: FILE_PARAM } : {} },
      params: files.length > 0 ? { file: { source: "model" } } : undefined,
      run: (args: { file?: unknown }) =>
        typeof args.file === "string" && args.file !== ""
          ? { text: readBundledFile(folder, args.file) }
          : { text: instructions(body, files, compatibility), license, compatibility, metadata, allowedTools },
      summarize: ({ text }) => text,
    }),
  );
}

const FILE_PARAM = {
  type: "string",
  description: "Leave out to get the instructions. Then give a path that they list, to read that file.",
};

function instructions(body: string, files: readonly string[], compatibility?: string): string {
  const list = `Call this tool with "file" to read one of these. Scripts can be read, but not run.\n${files.join("\n")}`;
  return [body, compatibility && `Needs: ${compatibility}`, files.length > 0 && list].filter(Boolean).join("\n\n");
}
