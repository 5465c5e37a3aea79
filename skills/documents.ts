import { defineSkill } from "skillgraph";
import { z } from "zod";
import { all, get, insert, type Row, update } from "./workspace/database.js";
import { today } from "./workspace/dates.js";
import { document, takes } from "./workspace/params.js";
import { lines } from "./workspace/show.js";

const read = { domain: "documents", effect: "read", summarize: lines } as const;
const write = {
  domain: "documents",
  effect: "write",
  summarize: ({ id, title }: Row) => `Saved ${id} ${title}`,
} as const;

const text = z.string().min(1).describe("The text");

export const documentSkills = [
  defineSkill({
    ...read,
    name: "document-list-all",
    description: "Lists the wiki's documents, newest first.",
    whenToUse: "The user wants to browse the docs.",
    examples: ["what docs do we have", "列出所有文档"],
    run: () => all("SELECT id, title, updated FROM documents ORDER BY updated DESC"),
  }),
  defineSkill({
    ...read,
    name: "document-search-text",
    description: "Searches documents by words in the title or text.",
    whenToUse: "The user looks for a guide, a policy or a how-to.",
    examples: ["search the wiki for VPN", "搜索关于报销的文档"],
    ...takes({ query: z.string().describe("Words to look for") }),
    run: ({ query }) =>
      all("SELECT id, title FROM documents WHERE instr(lower(title || ' ' || body), lower(?))", query),
  }),
  defineSkill({
    domain: "documents",
    effect: "read",
    name: "document-get-content",
    description: "Reads one document.",
    whenToUse: "The user wants to open a document whose id is known.",
    examples: ["open D-101", "打开文档 D-103 的内容"],
    ...takes({ document }),
    run: (args) => get("documents", args.document),
  }),
  defineSkill({
    ...write,
    name: "document-create-new",
    description: "Creates a document.",
    whenToUse: "The user wants to write a new page.",
    examples: ["write a new wiki page", "新建一篇文档"],
    ...takes({ title: z.string().min(1).describe("The document's title"), text }),
    run: (args, caller) =>
      insert("documents", { title: args.title, body: args.text, updated: today(caller).toISODate() }),
  }),
  defineSkill({
    ...write,
    name: "document-append-text",
    description: "Appends text to the end of a document.",
    whenToUse: "The user adds a paragraph to an existing page.",
    examples: ["add a line to D-102", "在 D-102 末尾追加一段"],
    ...takes({ document, text }),
    run: (args, caller) =>
      update("documents", args.document, {
        body: `${get("documents", args.document).body}\n${args.text}`,
        updated: today(caller).toISODate(),
      }),
  }),
];
