// Times each loader on generated input of one size and of ten times that size: npx tsx bench/loading.ts
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { loadMcpSkills, loadSkills } from "skillgraph";
import { stringify } from "yaml";

const root = mkdtempSync(join(tmpdir(), "skillgraph-bench-"));
const PARAMS = ["account", "region", "note"];
const properties = Object.fromEntries(PARAMS.map((name) => [name, { type: "string", description: `The ${name}` }]));
const tools = (count: number) =>
  Array.from({ length: count }, (_, at) => ({
    name: `tool-${at}`,
    description: `Looks up record ${at} and reports its state.`,
    inputSchema: { type: "object", properties, required: ["account"] },
  }));

function write(path: string, text: string): string {
  const file = join(root, path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, text);
  return file;
}

type Load = () => Promise<unknown[]>;
const from = (path: string) => () => loadSkills(path);
const clients: MultiServerMCPClient[] = [];

const SOURCES: Record<string, (count: number) => Load | Promise<Load>> = {
  manifests(count) {
    const params = PARAMS.map((name) => ({ name, ...properties[name], required: true }));
    for (const { name, description } of tools(count)) {
      write(`m${count}/${name}/manifest.yaml`, stringify({ name, description, when_to_use: description, params }));
      write(`m${count}/${name}/handler.ts`, "export default () => 1;");
    }
    return from(join(root, `m${count}`));
  },
  "SKILL.md"(count) {
    for (const { name, description } of tools(count)) {
      write(`s${count}/${name}/SKILL.md`, `---\n${stringify({ name, description })}---\n${"Do a step.\n".repeat(400)}`);
      write(`s${count}/${name}/references/notes.md`, "Notes.");
    }
    return from(join(root, `s${count}`));
  },
  JSON: (count) => from(write(`${count}.json`, JSON.stringify({ tools: tools(count) }, null, 2))),
  "JSON Lines": (count) =>
    from(
      write(
        `${count}.jsonl`,
        tools(count)
          .map((tool) => JSON.stringify(tool))
          .join("\n"),
      ),
    ),
  module(count) {
    const code = `import { defineSkill } from "skillgraph";
      export default ${JSON.stringify(tools(count))}
        .map(({ inputSchema, ...rest }) => defineSkill({ ...rest, schema: inputSchema, run: () => 1 }));`;
    // A new file for each run, since modules are cached.
    let run = 0;
    return () => loadSkills(write(`${count}-${run++}.ts`, code));
  },
  async MCP(count) {
    const args = ["test/fixtures/mcp-server.mjs"];
    const client = new MultiServerMCPClient({ servers: { bench: { command: process.execPath, args } } });
    clients.push(client);
    await (await client.getClient("bench"))?.callTool({ name: "change", arguments: { add: tools(count) } });
    return () => loadMcpSkills(client, { filter: ({ name }) => name.includes("tool-") });
  },
};

/** The median CPU time of five runs, after one that is not counted. */
async function cpuMs(load: Load, count: number): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < 6; run++) {
    const start = process.cpuUsage();
    const { length } = await load();
    const { user, system } = process.cpuUsage(start);
    if (length !== count) throw new Error(`Loaded ${length} of ${count} skills.`);
    times.push((user + system) / 1000);
  }
  return Math.round(times.slice(1).sort((a, b) => a - b)[2] ?? 0);
}

try {
  console.log("| Source | 300 skills, ms | 3,000 skills, ms |\n| --- | --: | --: |");
  for (const [name, prepare] of Object.entries(SOURCES)) {
    console.log(`| ${name} | ${await cpuMs(await prepare(300), 300)} | ${await cpuMs(await prepare(3000), 3000)} |`);
  }
} finally {
  await Promise.all(clients.map((client) => client.close()));
  rmSync(root, { recursive: true });
}
