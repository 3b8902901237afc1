// npm run build && node bench/products.mjs 100000
// The processor time of the console's product list, without HTTP, and of a preview that changes every price.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openStore } from "../dist/app/store.js";
import { importFiles } from "../dist/import/index.js";
import { ProductList } from "../dist/modules/records/product-list.js";

const count = Number(process.argv[2] ?? 100_000);
const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
const store = await openStore(join(folder, "shop.db"));

function catalogueAt(price) {
  const rows = Array.from({ length: count }, (_, n) => `SKU-${n},Thé vert du jardin ${(n * 7919) % count},${price},9`);
  const path = join(folder, `${price}.csv`);
  writeFileSync(path, ["sku,name,price,stock", ...rows].join("\n"));
  return [path];
}

async function measure(name, times, work) {
  const before = process.cpuUsage();
  for (let run = 0; run < times; run++) await work();
  const { user, system } = process.cpuUsage(before);
  const peak = Math.round(process.resourceUsage().maxRSS / 1024);
  console.log(`${name}: ${((user + system) / 1000 / times).toFixed(1)} ms, peak so far ${peak} MB`);
}

try {
  const [present, dearer] = [catalogueAt("4.00"), catalogueAt("4.50")];
  await measure("import", 1, () => importFiles(store, present, { currency: "EUR" }));
  await measure("preview", 1, () => importFiles(store, dearer, { dryRun: true, withSamples: true }));
  const list = new ProductList(store.data);
  await measure("first page after a change", 1, () => list.page("", { limit: 50 }));
  await measure("a later page", 20, () => list.page("", { limit: 50, after: `SKU-${count - 1}` }));
  await measure("a search that all match", 20, () => list.page("the jardin", { limit: 50 }));
  await measure("a search for one SKU", 20, () => list.page(`sku-${count - 1}`, { limit: 50 }));
} finally {
  await store.close();
  rmSync(folder, { recursive: true });
}
