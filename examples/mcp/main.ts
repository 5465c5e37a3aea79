import { fileURLToPath } from "node:url";
import { MultiServerMCPClient } from "@langchain/mcp-adapters";
import { createSkillGraph, createSkillLibrary, loadMcpSkills } from "skillgraph";

const server = fileURLToPath(new URL("./server.mjs", import.meta.url));
const client = new MultiServerMCPClient({ servers: { machine: { command: process.execPath, args: [server] } } });

const library = await createSkillLibrary({ skills: await loadMcpSkills(client) });
const graph = createSkillGraph({ library });
const { messages } = await graph.invoke({ messages: [{ role: "user", content: "How much memory is there?" }] });
console.log(messages.at(-1)?.text);
await client.close();
