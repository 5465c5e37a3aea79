/** A skill's parts, for a kind of thing such as "order". */
export interface Template {
  manifest: object;
  /** The TypeScript type of the arguments. */
  args: string;
  /** The body of `run`, which has `args`, `records` and, if it uses it, `find`. */
  body: string;
  /** What the test sends, and a pattern that the result must match. */
  sample: { args: object; result: string };
}

const idOf = (thing: string) => ({
  name: "id",
  type: "string",
  required: true,
  description: `The ${thing}'s id, such as A-1`,
});
const titleOf = (thing: string) => ({
  name: "title",
  type: "string",
  required: true,
  description: `The ${thing}'s title`,
});

export const TEMPLATES = {
  list: (thing: string): Template => ({
    manifest: {
      description: `Lists ${thing} records with their ids and titles.`,
      when_to_use: `The user wants several ${thing} records, or does not know the id.`,
      when_not_to_use: "For the details of one whose id is known.",
      effect: "read",
      examples: [`show every ${thing}`],
      params: [{ name: "query", type: "string", description: "Words that the title must hold" }],
    },
    args: "{ query?: string }",
    body: `const query = args.query?.toLowerCase() ?? "";
    return [...records.values()].filter(({ title }) => title.toLowerCase().includes(query));`,
    sample: { args: { query: "first" }, result: "A-1" },
  }),
  get: (thing: string): Template => ({
    manifest: {
      description: `Shows the details of one ${thing}.`,
      when_to_use: `The user asks about one ${thing} by its id.`,
      when_not_to_use: "To list several, or to change one.",
      effect: "read",
      examples: [`show ${thing} A-1`],
      params: [idOf(thing)],
    },
    args: "{ id: string }",
    body: "return find(args.id);",
    sample: { args: { id: "A-1" }, result: "First" },
  }),
  create: (thing: string): Template => ({
    manifest: {
      description: `Creates a new ${thing} and returns its id.`,
      when_to_use: `The user wants a new ${thing}.`,
      when_not_to_use: "To change one that exists.",
      effect: "write",
      examples: [`add a new ${thing}`],
      params: [titleOf(thing)],
    },
    args: "{ title: string }",
    body: `const record = { id: \`A-\${records.size + 1}\`, title: args.title };
    records.set(record.id, record);
    return record;`,
    sample: { args: { title: "Second" }, result: "A-2" },
  }),
  update: (thing: string): Template => ({
    manifest: {
      description: `Changes the title of one ${thing}.`,
      when_to_use: `The user wants to rename an existing ${thing}.`,
      when_not_to_use: "To create one, or only to look at one.",
      effect: "write",
      idempotent: true,
      examples: [`rename ${thing} A-1`],
      params: [idOf(thing), titleOf(thing)],
    },
    args: "{ id: string; title: string }",
    body: "return Object.assign(find(args.id), { title: args.title });",
    sample: { args: { id: "A-1", title: "Renamed" }, result: "Renamed" },
  }),
  delete: (thing: string): Template => ({
    manifest: {
      description: `Deletes one ${thing} for good.`,
      when_to_use: `The user wants one ${thing} removed.`,
      when_not_to_use: "For one that is only finished or out of date.",
      effect: "write",
      approval: true,
      examples: [`remove ${thing} A-1`],
      params: [idOf(thing)],
    },
    args: "{ id: string }",
    body: `const record = find(args.id);
    records.delete(record.id);
    return { deleted: record };`,
    sample: { args: { id: "A-1" }, result: "deleted" },
  }),
};

export function handlerSource({ args, body }: Template): string {
  const finds = body.includes("find(");
  const find = `
function find(id: string) {
  const record = records.get(id);
  if (!record) throw new SkillError(\`Nothing has the id \${id}.\`, { type: "not_found" });
  return record;
}
`;
  return `import ${finds ? "{ SkillError, type SkillHandler }" : "type { SkillHandler }"} from "skillgraph";

// Sample data. Replace it with calls to your own service.
const records = new Map([["A-1", { id: "A-1", title: "First" }]]);
${finds ? find : ""}
export default {
  run(args) {
    ${body}
  },
} satisfies SkillHandler<${args}>;
`;
}

export function testSource(name: string, { args, result }: Template["sample"]): string {
  return `import assert from "node:assert/strict";
import { test } from "node:test";
import { loadSkills } from "skillgraph";

test("${name} returns its result", async () => {
  const [skill] = await loadSkills(new URL(".", import.meta.url));
  assert.match(await skill.invoke(${JSON.stringify(args)}), /${result}/);
});
`;
}
