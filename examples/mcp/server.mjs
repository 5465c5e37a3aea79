import { totalmem } from "node:os";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";

const server = new McpServer({ name: "machine", version: "1.0.0" });
server.registerTool(
  "get_memory",
  { description: "Shows how much memory this machine has.", annotations: { readOnlyHint: true } },
  () => ({ content: [{ type: "text", text: `${Math.round(totalmem() / 2 ** 20)} MB of memory` }] }),
);
await server.connect(new StdioServerTransport());
