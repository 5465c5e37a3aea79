import { ToolMessage } from "@langchain/core/messages";
import { fetchOutput } from "skillgraph";
import { createPostgresLedger } from "skillgraph/postgres";
import { describe, expect, it } from "vitest";
import { withDatabase } from "../bench/execution/database.js";
import { measureKills } from "../bench/execution/kills.js";
import { measureLongThread } from "../bench/execution/long-thread.js";
import { measureRaces } from "../bench/execution/races.js";
import { chat } from "./support/chat.js";
import { refund, refunds } from "./support/refunds.js";

const url = process.env.SKILLGRAPH_TEST_POSTGRES_URL ?? "";
if (!url)
  process.stderr.write(
    "Skipped the PostgreSQL tests (kill -9, two processes, the ledger). To run them: export SKILLGRAPH_TEST_POSTGRES_URL=$(.ci/postgres)\n",
  );

describe.skipIf(!url)("with PostgreSQL", { timeout: 300_000 }, () => {
  it("neither repeats nor misreports a write after kill -9", async () => {
    const { skillgraph } = await withDatabase(url, (database) => measureKills(database, 20));
    expect(skillgraph).toMatchObject({ killed: 20, duplicates: 0, reportedFailed: 0, falseSuccess: 0, wedged: 0 });
  });

  it("runs a write once when two processes resume its thread together", async () => {
    const { postgresLedger } = await withDatabase(url, (database) => measureRaces(database, { atomic: 9, control: 0 }));
    expect(postgresLedger).toEqual({ races: 9, oneEffect: 9, bothToldSuccess: 9 });
  });

  it("writes no more checkpoint bytes than createAgent on a long thread", async () => {
    const [ours, theirs] = await withDatabase(url, (database) => measureLongThread(60, database));
    expect(ours?.bytes).toBeLessThanOrEqual(theirs?.bytes ?? 0);
  });

  it("keeps a large output with a NUL in it by reference", () =>
    withDatabase(url, async ({ checkpointer }) => {
      const output = { text: "a\0".repeat(500_000) };
      const { say } = await chat([refunds({}, () => output).skill], [refund(), "Done."], { checkpointer });
      const { artifact } = (await say("Refund A1")).messages.find(ToolMessage.isInstance) ?? {};
      expect(artifact).toMatchObject({ type: "skillgraph/output" });
      expect(await fetchOutput(artifact, checkpointer)).toEqual(output);
    }));

  it("has a ledger that many may set up at once, that renews a hold, and whose entries expire", () =>
    withDatabase(url, async ({ schema }) => {
      const open = () => createPostgresLedger(url, { table: `${schema}.ledger`, ttlMs: 1, leaseMs: 2000 });
      const [one, other] = await Promise.all([open(), open()]);
      const release = await one.lock("key");
      await one.write("key", { format: 1, state: "started" });
      await expect(other.lock("key", AbortSignal.timeout(2500))).rejects.toThrow(/abort/);
      await other.sweep();
      expect(await other.read("key")).toEqual({ format: 1, state: "started" });
      await release();
      await other.sweep();
      expect(await other.read("key")).toBeUndefined();
      await Promise.all([one.close(), other.close()]);
    }));
});

it("refuses a table name that is not plain", async () => {
  await expect(createPostgresLedger({ query: async () => ({ rows: [] }) }, { table: "a; b" })).rejects.toThrow(
    /plain name/,
  );
});
