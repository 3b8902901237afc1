// Times staff's searches, over HTTP, on a shop with a year of conversations.
//   npm run build && node bench/search.mjs [CONVERSATIONS]
// It fills a SQLite file in the temporary folder, or the empty PostgreSQL database that BENCH_POSTGRES names. The next
// run uses the same data again, so delete the file or the database to start afresh.
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { pino } from "pino";
import { offlineModules, parseConfig } from "../dist/app/features.js";
import { openDeskStore } from "../dist/db/store.js";
import { createDesk } from "../dist/desk/desk.js";
import { indexAll } from "../dist/modules/inbox/search/indexing.js";
import { startServer } from "../dist/server/server.js";
import { fill, lastName, trackingNumber, word } from "./search/fill.mjs";

const RUNS = 20;
const TOKEN = "a-token-for-this-benchmark";

const conversations = Number(process.argv[2] ?? 100_000);
const location = process.env.BENCH_POSTGRES ?? join(tmpdir(), `guichet-bench-search-${conversations}.db`);

/** By kind, the query of each run. */
const QUERIES = {
  "a rare word": (n) => word(15_000 + n),
  "a word in 1 of 50": (n) => word(400 + n),
  "a word in nearly all": (n) => word(n % 3),
  "three common words": (n) => `${word(n % 5)} ${word(5 + (n % 7))} ${word(12 + n)}`,
  "two words seldom together": (n) => `${word(100 + n)} ${word(150 + n)}`,
  "a word common long ago": () => "christmas",
  "one letter": (n) => word(n).slice(0, 1),
  "a word and a first letter": (n) => `${word(400 + n)} ${word(n).slice(0, 1)}`,
  "three letters": (n) => word(n).slice(0, 3),
  "a name": lastName,
  "a name and a word": (n) => `${lastName(n)} ${word(20 + n)}`,
  "part of every address": () => "example",
  "a guest's address": (n) => `guest${n * 5}@post.example`,
  "an order": (n) => `#${100_000 + n}`,
  "a tracking number": trackingNumber,
  "a ticket": (n) => `T-${1000 + n * 5}`,
  nothing: (n) => `qqq${n}`,
};

const store = await openDeskStore(location);
try {
  const { database } = store;
  if (!(await database.sql.selectFrom("conversations").select("id").limit(1).executeTakeFirst())) {
    await fill(database, conversations);
    const start = performance.now();
    await indexAll(database);
    console.log(`Indexed from nothing in ${Math.round((performance.now() - start) / 1000)} s`);
    // As autovacuum would have by now.
    if (database.dialect === "postgres") await sql`vacuum analyze`.execute(database.sql);
  }
  const { count } = await database.sql
    .selectFrom("search_documents")
    .select(sql`count(*)`.as("count"))
    .executeTakeFirst();
  const machine = `Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`;
  console.log(`${count} conversations, ${database.dialect}, ${machine}`);
  const config = parseConfig({});
  const settings = { config, onError: console.error };
  await measure(createDesk({ store, settings, modules: await offlineModules(store, config) }));
} finally {
  await store.close();
}

async function measure(desk) {
  const context = { desk, log: pino({ level: "error" }), adminToken: TOKEN, proxies: 0 };
  const server = await startServer(context, { host: "127.0.0.1", port: 0 });

  async function timed(path, queryOf) {
    const times = [];
    let found = 0;
    for (let run = 0; run < RUNS; run++) {
      // Within the admin token's rate.
      await sleep(25);
      const url = `${server.origin}/v1/admin${path}${encodeURIComponent(queryOf(run))}`;
      const start = performance.now();
      const response = await fetch(url, { headers: { authorization: `Bearer ${TOKEN}` } });
      const page = await response.json();
      times.push(performance.now() - start);
      if (!response.ok) throw new Error(`${url}: ${page.detail}`);
      found += page.items.length;
    }
    times.sort((a, b) => a - b);
    const at = (share) => Math.round(times[Math.ceil(RUNS * share) - 1]);
    return { median: at(0.5), p95: at(0.95), results: Math.round(found / RUNS) };
  }

  try {
    for (const path of ["/search?query=", "/conversations?status=resolved&search="]) {
      const rows = {};
      for (const [kind, queryOf] of Object.entries(QUERIES)) rows[kind] = await timed(path, queryOf);
      console.log(`${path} in ms, for a page of up to 50`);
      console.table(rows);
    }
  } finally {
    await server.stop();
  }
}
