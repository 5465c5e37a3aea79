import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { defineSkill, SkillError, type SkillSettings } from "skillgraph";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { z } from "zod";
import { chat, chores } from "./support/chat.js";
import { hang, httpError, refund, refunds, resultsOf, throwing } from "./support/refunds.js";
import { toolNames } from "./support/scripted-model.js";

async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((closed) => server.close(closed).closeAllConnections());
  onTestFinished(async () => void (await close()));
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

async function outcomeOf(settings: SkillSettings, after: Parameters<typeof refunds>[1]) {
  const { skill, paid } = refunds(settings, after);
  const [result] = resultsOf(await (await chat([skill], [refund(), "Done."])).say("Refund A1"));
  return { result, attempts: paid.length };
}

const backup = (run: () => unknown = () => "From the database.") => ({ name: "database", run: vi.fn(run) });

describe("a write's error", () => {
  it.each([
    [httpError(400), "error", "invalid_arguments", false],
    [httpError(403), "error", "forbidden", false],
    [{ response: { status: 404 } }, "error", "not_found", false],
    [httpError(429), "error", "rate_limited", true],
    [httpError(503), "unknown", "unavailable", false],
    [new Error("Request failed with status code 502"), "unknown", "unavailable", false],
    [new Error("The gateway timed out"), "unknown", "timeout", false],
    [new SkillError("No reply", { type: "timeout" }), "unknown", "timeout", false],
    [new SkillError("Wrapped", { cause: httpError(500) }), "unknown", "failed", false],
    [new SkillError("Sold out", { type: "sold_out", retryable: true }), "error", "sold_out", true],
    [undefined, "error", "failed", false],
  ])("is classified and never retried (%#)", async (error, status, type, retryable) => {
    expect(await outcomeOf({}, throwing(error))).toMatchObject({ result: { status, type, retryable }, attempts: 1 });
  });

  it("falls back when the connection was refused", async () => {
    const { url, close } = await serve(() => {});
    await close();
    const { result } = await outcomeOf({ fallbacks: [backup()] }, () => fetch(url));
    expect(result).toMatch(/^Degraded: .*unavailable.*"database"\.\nFrom the database\.$/);
  });

  it("does not fall back when the connection broke after the request", async () => {
    const { url } = await serve((request) => request.socket.destroy());
    const fallback = backup();
    expect((await outcomeOf({ fallbacks: [fallback] }, () => fetch(url))).result.status).toBe("unknown");
    expect(fallback.run).not.toHaveBeenCalled();
  });

  it.each([
    [new Error("Something broke"), 0],
    [new SkillError("Broke", { retryable: true }), 0],
    [new SkillError("Closed", { noEffect: true }), 1],
  ])("falls back only if it certainly had no effect (%#)", async (error, times) => {
    const fallback = backup();
    await outcomeOf({ fallbacks: [fallback] }, throwing(error));
    expect(fallback.run).toHaveBeenCalledTimes(times);
  });

  it("is not a failure when only the result breaks its schema", async () => {
    const { result } = await outcomeOf({ outputSchema: z.number() } as SkillSettings, () => "Paid.");
    expect(result).toMatchObject({ status: "unknown", type: "invalid_output" });
  });
});

describe("a read", () => {
  const effect = "read";

  it("is retried twice, and not at all if that cannot help", async () => {
    expect(await outcomeOf({ effect }, throwing(httpError(503)))).toMatchObject({
      attempts: 3,
      result: { retryable: true },
    });
    expect(await outcomeOf({ effect }, throwing(httpError(404)))).toMatchObject({ attempts: 1 });
  });

  it("waits as retry-after says, and passes a long wait on to the model", async () => {
    let openAt: number | undefined;
    const { url } = await serve((_, response) => {
      openAt ??= Date.now() + 990;
      response.writeHead(Date.now() < openAt ? 429 : 200, { "retry-after": "1" }).end("Open.");
    });
    const get = async () => {
      const response = await fetch(url);
      if (!response.ok) throw response;
      return response.text();
    };
    expect(await outcomeOf({ effect, retries: 1 }, get)).toEqual({ result: "Open.", attempts: 2 });
    expect(await outcomeOf({ effect }, throwing(httpError(429, { "retry-after": "120" })))).toMatchObject({
      result: { retryAfterMs: 120_000 },
      attempts: 1,
    });
  });

  it("goes down its fallbacks, through the same parsing and summary, and gives a snapshot's age", async () => {
    const savedAt = Date.now() - 3 * 3_600_000;
    const stock = defineSkill({
      name: "stock",
      effect,
      schema: z.object({ item: z.string().transform((item) => item.toUpperCase()) }),
      timeoutMs: 20,
      retries: 0,
      run: (): Promise<{ item: string }> => hang(),
      summarize: ({ item }) => `${item} is in stock.`,
      fallbacks: [backup(throwing(new Error("Down"))), { name: "snapshot", run: (args) => args, asOf: () => savedAt }],
    });
    const result = await (await chat([stock], [{ call: "stock", args: { item: "tea" } }, "Done."])).say("Any tea?");
    expect(resultsOf(result)[0]).toMatch(/Degraded.*timeout.*"snapshot".*3 hours old.*\nTEA is in stock\./);
  });

  it.each([403, 404])("does not fall back after a %i", async (status) => {
    expect((await outcomeOf({ effect, fallbacks: [backup()] }, throwing(httpError(status)))).result.status).toBe(
      "error",
    );
  });

  async function forecasts(error: unknown, script: string[]) {
    const source = (name: string, settings: SkillSettings = {}) =>
      defineSkill({ name, description: "Weather forecast.", effect, run: throwing(error), ...settings });
    const skills = [
      source("weather-forecast-admin", { roles: ["admin"] }),
      source("weather-forecast-save", { effect: "write" }),
      source("weather-forecast"),
      source("radar", { description: "Rain and weather." }),
    ];
    const { say, requests } = await chat([...skills, ...chores()], [...script.map((call) => ({ call })), "Sorry."]);
    return { results: resultsOf(await say("weather forecast")), requests };
  }

  it("is rerouted once, to the next permitted read", async () => {
    const { results, requests } = await forecasts(new Error("Down"), ["weather-forecast", "radar"]);
    expect(results.map(({ message, tryInstead }) => [message, tryInstead])).toEqual([
      ["Down", "radar"],
      ["Down", undefined],
    ]);
    expect(toolNames(requests[1])).toContain("radar");
  });

  it("is not rerouted after a refusal", async () => {
    expect((await forecasts(httpError(403), ["weather-forecast"])).results[0]).not.toHaveProperty("tryInstead");
  });
});

it.each([
  { timeoutMs: 0 },
  { retries: -1 },
  { rateLimit: { calls: 1 } },
  { approval: { txt: "Sure?" } },
  { fallbacks: [hang] },
])("refuses a mistyped setting when the skill is defined (%#)", (settings) => {
  expect(() => refunds(settings as SkillSettings)).toThrow(`set ${Object.keys(settings)[0]} to`);
});
