import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { onTestFinished, vi } from "vitest";

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs `langgraphjs dev` on loopback until the test ends, and returns its URL. */
export async function startDevServer(env: object, config = "langgraph.json"): Promise<string> {
  const port = await freePort();
  const flags = ["--no-browser", "--no-reload", "--host", "127.0.0.1", "--port", String(port), "--config", config];
  const server = spawn("node_modules/.bin/langgraphjs", ["dev", ...flags], {
    env: { ...process.env, ...env },
    detached: true,
  });
  let log = "";
  for (const stream of [server.stdout, server.stderr])
    stream.on("data", (chunk) => {
      log += chunk;
    });
  // The CLI starts the server as a child, so its whole process group is ended.
  onTestFinished(() => void (server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL")));
  const url = `http://127.0.0.1:${port}`;
  await vi.waitFor(
    () => fetch(`${url}/ok`).catch(() => Promise.reject(new Error(`The server did not start:\n${log}`))),
    { timeout: 90_000, interval: 250 },
  );
  return url;
}
