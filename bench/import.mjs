// Times the import of a Shopify order export, its export and the import of that, each in a process of its own.
//   npm run build && node bench/import.mjs [ORDERS]
// It works on scratch SQLite files, or on the empty PostgreSQL database that BENCH_POSTGRES names.
import { execFileSync } from "node:child_process";
import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";
import { openStore } from "../dist/app/store.js";
import { exportShop, importFiles } from "../dist/import/index.js";
import { shopifyExport } from "./import/shopify-export.mjs";

const megabytes = (bytes) => Math.round(bytes / 2 ** 20);

const [first = "100000", ...rest] = process.argv.slice(2);
await (first === "--step" ? step(...rest) : bench(Number(first)));

async function bench(orders) {
  const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
  const [csv, json, restored] = ["orders.csv", "shop.json", "restored.db"].map((name) => join(folder, name));
  const database = process.env.BENCH_POSTGRES ?? join(folder, "shop.db");
  const measure = (name, ...args) => {
    const figures = JSON.parse(execFileSync(process.execPath, [fileURLToPath(import.meta.url), "--step", ...args]));
    console.log(name.padEnd(28), figures);
  };
  try {
    await pipeline(shopifyExport(orders), createWriteStream(csv));
    console.log(`${orders} orders, Node ${process.versions.node}, ${cpus().length} × ${cpus()[0]?.model}`);
    measure("import Shopify's export", "import", database, csv);
    measure("import it again", "import", database, csv);
    measure("export", "export", database, json);
    if (!process.env.BENCH_POSTGRES) measure("import the shop file", "import", restored, json);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

async function step(direction, location, file) {
  const store = await openStore(location);
  // How long a customer's request would wait, were this a server.
  const stalls = monitorEventLoopDelay();
  stalls.enable();
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  if (direction === "import") await importFiles(store, [file]);
  else await pipeline(exportShop(store), createWriteStream(file));
  const seconds = Math.round((performance.now() - start) / 100) / 10;
  const { user, system } = process.cpuUsage(cpuAtStart);
  const cpu = Math.round((user + system) / 1e5) / 10;
  await store.close();
  const [fileMB, peakMB] = [statSync(file).size, process.resourceUsage().maxRSS * 1024].map(megabytes);
  console.log(
    JSON.stringify(
      `${seconds} s (${cpu} s of CPU), peak ${peakMB} MB, longest stall ${Math.round(stalls.max / 1e6)} ms, file ${fileMB} MB`,
    ),
  );
}
