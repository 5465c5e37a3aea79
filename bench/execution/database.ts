import { randomUUID } from "node:crypto";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { PostgresStore } from "@langchain/langgraph-checkpoint-postgres/store";
import pg from "pg";

export function connect(url: string, schema: string) {
  const pool = new pg.Pool({ connectionString: url });
  return { url, schema, pool, checkpointer: new PostgresSaver(pool, undefined, { schema }) };
}

export type Database = ReturnType<typeof connect>;

/** Gives `work` a schema of its own, with the checkpointer's tables and a table of effects, and drops it afterwards. */
export async function withDatabase<Result>(
  url: string,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  const database = connect(url, `run_${randomUUID().slice(0, 8)}`);
  const { pool, schema, checkpointer } = database;
  try {
    await checkpointer.setup();
    // Two workers would race to create the store's tables.
    const store = PostgresStore.fromConnString(url, { schema });
    await store.setup().finally(() => store.stop());
    await pool.query(`CREATE TABLE ${schema}.effects (order_id text)`);
    return await work(database);
  } finally {
    await pool.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE`);
    await pool.end();
  }
}

export async function effectsOn({ pool, schema }: Database, order: string): Promise<number> {
  return (await pool.query(`SELECT 1 FROM ${schema}.effects WHERE order_id = $1`, [order])).rows.length;
}
