import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout } from "node:timers/promises";

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Runs `langgraphjs dev` on loopback and returns its URL. `onEnd` is given the way to stop it. */
export async function startDevServer(
  onEnd: (stop: () => void) => void,
  env: object,
  config = "langgraph.json",
): Promise<string> {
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
  onEnd(() => void (server.pid && server.exitCode === null && process.kill(-server.pid, "SIGKILL")));
  const url = `http://127.0.0.1:${port}`;
  for (const deadline = Date.now() + 90_000; Date.now() < deadline; await setTimeout(250)) {
    if (await fetch(`${url}/ok`).catch(() => false)) return url;
  }
  throw new Error(`The server did not start:\n${log}`);
}
