import type { AnyTool } from "../../tools/adopt-tool.js";
import type { McpClient } from "./mcp-client.js";
import { type McpSkillsOptions, McpSource } from "./mcp-source.js";

/**
 * The tools of a `MultiServerMCPClient` as skills, each in its server's domain.
 * A library that is given them follows the servers' changes until the client is closed.
 */
export async function loadMcpSkills(client: McpClient, options: McpSkillsOptions = {}): Promise<AnyTool[]> {
  if (typeof client?.listToolsets !== "function") {
    throw new TypeError("loadMcpSkills takes a MultiServerMCPClient from @langchain/mcp-adapters 2 or later.");
  }
  return new McpSource(client, options).load();
}
