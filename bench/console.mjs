// Times the console's requests, over HTTP, on a shop with a year of conversations.
//   npm run build && node bench/console.mjs [CONVERSATIONS]
// It works on a scratch SQLite file, or on the empty PostgreSQL database that BENCH_POSTGRES names.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { openDeskStore } from "../dist/db/store.js";
import { startServer } from "../dist/server/server.js";
import { DAY_MS, DAYS, fillYear } from "./console/year.mjs";

const RUNS = 15;
const TOKEN = "a-token-for-this-benchmark";

const perDay = Math.ceil(Number(process.argv[2] ?? 100_000) / DAYS);
const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
const location = process.env.BENCH_POSTGRES ?? join(folder, "shop.db");
const store = await openDeskStore(location);
try {
  const desk = await fillYear(store, location, perDay);
  console.log(`${perDay * DAYS} conversations, Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
  await measure(desk);
} finally {
  await store.close();
  rmSync(folder, { recursive: true, force: true });
}

/** Medians. The CPU is this process's: the client, the server and SQLite, but not PostgreSQL. */
function report(path, runs) {
  const median = (field) => Math.round(runs.map((run) => run[field]).sort((a, b) => a - b)[runs.length >> 1]);
  console.log(path.padEnd(50), `${median("ms")} ms, CPU ${median("cpuMs")} ms`);
}

async function measure(desk) {
  const context = { desk, log: pino({ level: "error" }), adminToken: TOKEN, proxies: 0 };
  const server = await startServer(context, { host: "127.0.0.1", port: 0 });
  async function get(path) {
    // Within the admin token's rate.
    await sleep(25);
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    const response = await fetch(`${server.origin}/v1/admin${path}`, { headers: { authorization: `Bearer ${TOKEN}` } });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path}: ${text}`);
    const { user, system } = process.cpuUsage(cpuBefore);
    return { ms: performance.now() - start, cpuMs: (user + system) / 1000, text };
  }
  try {
    const [{ id }] = JSON.parse((await get("/conversations?status=resolved")).text).items;
    const paths = [
      "/overview",
      ...["", "?status=open", `?after=${Date.now() - 300 * DAY_MS}.x`].map((query) => `/conversations${query}`),
      ...["open", "unassigned", "snoozed"].map((view) => `/conversations?view=${view}`),
      ...["martin", "martin 24999", "o24999", "nobody"].map((search) => `/conversations?search=${search}`),
      ...[`/conversations/${id}`, `/conversations/${id}/trace`],
      ...["/approvals?status=decided", "/tasks", "/tasks?status=done", "/customers", "/customers/c1"],
      ...["/stats?days=30", "/stats?days=90", "/spend?days=90"],
      ...["/outcomes?days=30", "/outcomes?days=90", "/outcomes?days=366", "/resolution-cost?days=90"],
    ];
    for (const path of paths) {
      const runs = [];
      for (let run = 0; run < RUNS; run++) runs.push(await get(path));
      report(path, runs);
    }
    report("/conversations.csv", [await get("/conversations.csv")]);
  } finally {
    await server.stop();
  }
}
