import type { AnyTool } from "../../tools/adopt-tool.js";

/** The part of `MultiServerMCPClient` that is used, so that the package need not be installed. */
export interface McpClient {
  config: { servers: Record<string, { onToolsListChanged?(source: never): unknown }> };
  listToolsets(options?: { cacheMode: "refresh" }): Promise<Record<string, AnyTool[]>>;
  getClient(server: string): Promise<McpConnection | undefined>;
}

export interface McpConnection {
  /** Undefined once the connection has closed. */
  transport?: unknown;
  setNotificationHandler(method: "notifications/tools/list_changed", handler: () => void): void;
}

type Listener = () => void;

const listenersOf = new WeakMap<McpConnection, Set<Listener>>();

/** A connection has one handler for each notification, so this one also calls the handler that it replaces. */
export function onToolsChanged(client: McpClient, server: string, connection: McpConnection, listener: Listener) {
  const known = listenersOf.get(connection);
  if (known) return void known.add(listener);
  const listeners = new Set([listener]);
  listenersOf.set(connection, listeners);
  const options = client.config.servers[server];
  connection.setNotificationHandler("notifications/tools/list_changed", () => {
    for (const notify of listeners) notify();
    return options?.onToolsListChanged?.({ server, options } as never);
  });
}
