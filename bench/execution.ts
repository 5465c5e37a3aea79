import { measureCrowd } from "./execution/crowd.js";
import { type Database, withDatabase } from "./execution/database.js";
import { measureKills } from "./execution/kills.js";
import { measureLongThread } from "./execution/long-thread.js";
import { measureRaces } from "./execution/races.js";

const MEASUREMENTS: Record<string, (database: Database, size?: number) => Promise<unknown>> = {
  kills: (database, turns = 200) => measureKills(database, turns),
  races: (database, times = 100) => measureRaces(database, { atomic: times, control: Math.ceil(times / 5) }),
  crowd: (database, threads = 500) => measureCrowd(database.checkpointer, threads, 10),
  thread: (database, turns = 200) => measureLongThread(turns, database),
  "thread-bare": (database, turns = 200) => measureLongThread(turns, database, true),
  "thread-in-memory": (_, turns = 200) => measureLongThread(turns),
};

const [name = "", size] = process.argv.slice(2);
const measure = MEASUREMENTS[name];
const url = process.env.SKILLGRAPH_TEST_POSTGRES_URL;
if (!measure || !url) {
  console.error(
    `Usage: SKILLGRAPH_TEST_POSTGRES_URL=$(.ci/postgres) npx tsx bench/execution.ts ${Object.keys(MEASUREMENTS).join("|")} [size]`,
  );
  process.exit(2);
}
console.dir(await withDatabase(url, (database) => measure(database, size ? Number(size) : undefined)), { depth: null });
