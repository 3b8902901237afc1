// The longest hold of the event loop during each heavy kind of request and job, on a large shop. It needs Linux.
//   npm run build && node bench/stalls.mjs [sqlite|postgres] [PATTERN]
// PATTERN picks requests by their names. BENCH_POSTGRES names a PostgreSQL server; without it, one is started.
// It exits with 1 if anything fails, or keeps the loop's thread busy for over 100 ms.

import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { openDeskStore } from "../dist/db/store.js";
import { applyRetention } from "../dist/modules/privacy/retention.js";
import { countStale, recountRound } from "../dist/modules/reports/recount.js";
import { runPeriodicJobs } from "./console/year.mjs";
import { DATABASES } from "./desk/databases.mjs";
import { startModel } from "./desk/model.mjs";
import { startDesk } from "./desk/server.mjs";
import { longestHold } from "./stalls/holds.mjs";
import { requestsTo } from "./stalls/requests.mjs";
import { fillLargeShop, writeHelpFolder } from "./stalls/shop.mjs";

const LIMIT_MS = 100;
/** The return of 300 lines is booked without an approval. */
const CONFIG = {
  help: "help",
  refunds: { approve_above: { per_order: 5_000, per_customer_30_days: 5_000, per_shop_day: 1_000_000 } },
};
const [only, pattern = ""] = process.argv.slice(2);

console.log(`Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
for (const kind of only ? [only] : Object.keys(DATABASES)) {
  const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
  const databases = await DATABASES[kind](folder);
  try {
    console.log(`\n${kind.padEnd(44)}longest hold   of CPU    in all`);
    await measureOn(await databases.create(), folder);
  } finally {
    await databases.stop();
    rmSync(folder, { recursive: true, force: true });
  }
}

/** A server starts its periodic jobs by the clock, so those are run in this process, while no server is up. */
async function measureOn(location, folder) {
  const store = await openDeskStore(location);
  try {
    const desk = await fillLargeShop(store, location);
    await measure("jobs: recounting 1,000 conversations", longestHold, async () => {
      while ((await countStale(store.database.sql)) > 0) await recountRound(desk);
    });
    await measure("jobs: indexing a year, and the others", longestHold, () => runPeriodicJobs(desk));
    await measureRequests(location, folder);
    const forgetful = { ...desk, config: { ...desk.config, retention_days: 345 } };
    await measure("jobs: retention of 1,000 conversations", longestHold, () => applyRetention(forgetful));
  } finally {
    await store.close();
  }
}

async function measureRequests(location, folder) {
  writeHelpFolder(folder);
  const model = await startModel();
  const env = { NODE_OPTIONS: `--import ${new URL("stalls/holds.mjs", import.meta.url)}` };
  const server = await startDesk({ location, folder, modelUrl: model.url, env, config: CONFIG });
  async function holdOfServer() {
    server.process.kill("SIGUSR2");
    return (await once(server.process, "message"))[0];
  }
  try {
    for (const [name, request] of Object.entries(requestsTo(server)))
      if (name.match(pattern)) await measure(name, holdOfServer, request);
    for (const line of server.errors()) fail(line);
  } finally {
    await server.stop();
    model.stop();
  }
}

async function measure(name, holdSinceLastAsked, work) {
  await holdSinceLastAsked();
  const start = performance.now();
  await work().catch((error) => fail(`${name}: ${error.message}`));
  const { ms, cpuMs } = await holdSinceLastAsked();
  const figures = [ms, cpuMs, performance.now() - start].map((figure) => `${Math.round(figure)} ms`.padStart(10));
  console.log(name.padEnd(45), figures.join(""));
  if (cpuMs > LIMIT_MS) process.exitCode = 1;
}

function fail(message) {
  console.error(message);
  process.exitCode = 1;
}
