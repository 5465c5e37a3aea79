import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { importOptional } from "./tools/import-optional.js";
import type { Ledger } from "./tools/run/ledger.js";
import { warn } from "./tools/run/warn.js";

/** The part of a `pg.Pool` that the ledger uses. */
export interface Queryable {
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
}

export interface PostgresLedgerOptions {
  /** Default: `skillgraph_ledger`. It is created if absent. */
  table?: string;
  /** How long a write is remembered. Default: 30 days. */
  ttlMs?: number;
  /** A process that is silent this long is taken for dead. It renews its hold while it lives. Default: 15,000. */
  leaseMs?: number;
}

export interface PostgresLedger extends Required<Ledger> {
  /** Deletes expired entries. It also happens by itself, once a minute while writes are made. */
  sweep(): Promise<void>;
  /** Ends the pool, if the ledger opened it. */
  close(): Promise<void>;
}

const SWEEP_EVERY_MS = 60_000;
const after = (parameter: string) => `now() + ${parameter} * interval '1 millisecond'`;

/** A ledger that lets several processes serve one thread: exactly one of them gets to send each write. */
export async function createPostgresLedger(
  database: string | Queryable,
  { table = "skillgraph_ledger", ttlMs = 30 * 86_400_000, leaseMs = 15_000 }: PostgresLedgerOptions = {},
): Promise<PostgresLedger> {
  if (!/^[a-z_]\w{0,50}(\.[a-z_]\w{0,50})?$/.test(table))
    throw new RangeError('table must be a plain name, such as "ledger" or "app.ledger".');
  if (!(ttlMs > 0 && leaseMs > 0)) throw new RangeError("ttlMs and leaseMs must be above 0.");
  if (!database) throw new TypeError("createPostgresLedger needs a connection string or a pg.Pool.");
  const ownPool = typeof database === "string" ? await openPool(database) : undefined;
  const pool = ownPool ?? (database as Queryable);
  await createTable(pool, table);
  let sweptAt = 0;

  async function sweep() {
    sweptAt = Date.now();
    await pool.query(`DELETE FROM ${table} WHERE expires_at < now() AND held_until < now()`);
  }

  async function claim(key: string, holder: string): Promise<boolean> {
    const { rows } = await pool.query(
      `INSERT INTO ${table} AS held (key, holder, held_until, expires_at) VALUES ($1, $2, ${after("$3")}, ${after("$4")})
       ON CONFLICT (key) DO UPDATE SET holder = $2, held_until = excluded.held_until WHERE held.held_until < now()
       RETURNING key`,
      [key, holder, leaseMs, ttlMs],
    );
    return rows.length > 0;
  }

  return {
    sweep,
    close: async () => ownPool?.end(),

    async read(key) {
      const { rows } = await pool.query(`SELECT entry FROM ${table} WHERE key = $1`, [key]);
      return rows[0]?.entry ? JSON.parse(String(rows[0].entry)) : undefined;
    },

    async write(key, entry) {
      await pool.query(
        `INSERT INTO ${table} (key, entry, expires_at) VALUES ($1, $2, ${after("$3")})
         ON CONFLICT (key) DO UPDATE SET entry = $2, expires_at = excluded.expires_at`,
        [key, JSON.stringify(entry), ttlMs],
      );
    },

    async lock(key, signal) {
      if (Date.now() - sweptAt > SWEEP_EVERY_MS) sweep().catch((error) => warn("The ledger was not swept", error));
      const holder = randomUUID();
      for (let waitMs = 5; !(await claim(key, holder)); waitMs = Math.min(2 * waitMs, 250))
        await sleep(waitMs, undefined, { signal });
      const change = (to: string, ...values: unknown[]) =>
        pool.query(`UPDATE ${table} SET ${to} WHERE key = $1 AND holder = $2`, [key, holder, ...values]).then(
          () => {},
          (error) => warn("The ledger could not update its hold on a write", error),
        );
      const renewal = setInterval(() => change(`held_until = ${after("$3")}`, leaseMs), leaseMs / 4).unref();
      return () => {
        clearInterval(renewal);
        return change("holder = NULL, held_until = '-infinity'");
      };
    },
  };
}

async function openPool(connectionString: string): Promise<Queryable & { end(): Promise<void> }> {
  const { default: pg } = await importOptional("pg", "createPostgresLedger", () => import("pg"));
  // Without a listener, a dropped idle connection would end the process.
  return new pg.Pool({ connectionString, allowExitOnIdle: true }).on("error", (error) =>
    warn("The ledger lost a connection", error),
  );
}

async function createTable(pool: Queryable, table: string): Promise<void> {
  // A role that may use the table need not be allowed to create one.
  if ((await pool.query("SELECT to_regclass($1) AS found", [table])).rows[0]?.found) return;
  // IF NOT EXISTS alone fails when two processes start together. The entry is text, because jsonb refuses \u0000.
  await pool.query(`
    SELECT pg_advisory_xact_lock(hashtext('skillgraph ledger'));
    CREATE TABLE IF NOT EXISTS ${table} (
      key text PRIMARY KEY,
      entry text,
      holder text,
      held_until timestamptz NOT NULL DEFAULT '-infinity',
      expires_at timestamptz NOT NULL
    );
    CREATE INDEX IF NOT EXISTS ${table.split(".").at(-1)}_expiry ON ${table} (expires_at)`);
}
