// The product search, on a made-up catalogue.
// Usage: node --expose-gc bench/catalogue-search.mjs [PRODUCTS] [--changes sqlite|postgres [--meaning]]
// It sets Guichet's index beside MiniSearch, which gets the same words and gives the same scores. With --changes it
// measures instead what a search costs while the catalogue changes. --meaning needs `guichet pull` first.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import MiniSearch from "minisearch";
import { openStore } from "../dist/app/store.js";
import { Meaning } from "../dist/base/meaning.js";
import { WordIndex } from "../dist/base/word-index.js";
import { importRecords } from "../dist/import/index.js";
import { en } from "../dist/lang/en/index.js";
import { fold } from "../dist/lang/words.js";
import { meaningModel } from "../dist/models/index.js";
import { searchWords } from "../dist/shop/product-index.js";
import { CatalogueSearch } from "../dist/shop/search.js";
import { DATABASES } from "./desk/databases.mjs";
import { madeUpProducts } from "./desk/shop.mjs";

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { changes: { type: "string" }, meaning: { type: "boolean" } },
});
const products = madeUpProducts(Number(positionals[0] ?? 50_000));
const queries = products.slice(0, 200).map(({ name }) => name.replace(/^\w+ /, ""));
const typosOf = (term) => (term.length < 6 ? 1 : 2);

const SUBJECTS = {
  guichet() {
    const index = new WordIndex({ weights: [2, 3, 1], termOf: fold });
    for (const { sku, name, description } of products) index.add([sku, name, description].map(searchWords));
    const wanted = (term) => ({ term, asPrefix: true, typos: typosOf(term) });
    return (query) => index.search(searchWords(query).map(fold).map(wanted), 8);
  },
  minisearch() {
    const fields = ["sku", "name", "description"];
    const index = new MiniSearch({ idField: "sku", fields, tokenize: searchWords, processTerm: fold });
    index.addAll(products);
    return (query) => index.search(query, { boost: { sku: 2, name: 3 }, prefix: true, fuzzy: typosOf }).slice(0, 8);
  },
};

function megabytes() {
  globalThis.gc();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

function timed(work) {
  const start = performance.now();
  return { result: work(), ms: performance.now() - start };
}

function measure(build) {
  const before = megabytes();
  const { result: search, ms } = timed(build);
  const size = megabytes() - before;
  const times = queries.map((query) => timed(() => search(query)).ms).sort((a, b) => a - b);
  const at = (share) => times[Math.floor(share * times.length)].toFixed(1);
  return `built in ${Math.round(ms)} ms, ${Math.round(size)} MB, search p50 ${at(0.5)} ms, p99 ${at(0.99)} ms`;
}

const ROUNDS = 40;
/** By kind, the record that round `n` imports. */
const CHANGES = {
  "a stock": (n) => ({ sku: products[n].sku, stock: n }),
  "a name and description": (n) => ({ ...products.at(-n - 1), sku: products[n].sku, name: `Renamed jug ${n}` }),
  "a new product": (n) => ({ ...products[n], sku: `NEW-${n}`, name: `New jug ${n}` }),
};

function cpuSoFar() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The model runs in a process of its own, so the time for which it is awaited is added to this one's CPU time. */
const modelUse = { texts: 0, ms: 0, pending: 0 };

function meteredModel() {
  const model = meaningModel({ cache: process.env.GUICHET_CACHE });
  if (!model.isInstalled()) throw new Error("--meaning needs the meaning model: run `guichet pull`");
  async function doEmbed(call) {
    const start = performance.now();
    modelUse.pending++;
    const result = await model.doEmbed(call);
    modelUse.pending--;
    modelUse.texts += call.values.length;
    modelUse.ms += performance.now() - start;
    return result;
  }
  return { ...model, doEmbed };
}

async function costOf(work) {
  const before = cpuSoFar() + modelUse.ms;
  await work();
  return cpuSoFar() + modelUse.ms - before;
}

/** Stopping it gives the longest gap between two ticks of a timer, less any time in which the process did not run. */
function watchEventLoop() {
  let [longest, wall, cpu] = [0, performance.now(), cpuSoFar()];
  function tick() {
    longest = Math.max(longest, Math.min(performance.now() - wall, cpuSoFar() - cpu));
    [wall, cpu] = [performance.now(), cpuSoFar()];
  }
  const timer = setInterval(tick, 1);
  return () => {
    clearInterval(timer);
    tick();
    return longest;
  };
}

async function measureChanges(store, model) {
  const meaning = new Meaning(model, (error) => {
    throw error;
  });
  const search = new CatalogueSearch(() => meaning);
  // No product has the added word, so the search goes on to compare meanings.
  const find = (n) => search.find({ data: store.data, language: en }, `${queries[n]}${model ? " gift" : ""}`, 8);
  const change = (records) => importRecords(store, "products", records, { currency: "EUR" });

  async function takeUp(name, records) {
    await change(records);
    const [stopWatching, cpuBefore, textsBefore] = [watchEventLoop(), cpuSoFar(), modelUse.texts];
    await Promise.all(Array.from({ length: 20 }, (_, n) => find(n)));
    const ms = cpuSoFar() - cpuBefore;
    const held = Math.round(stopWatching());
    console.log(`20 searches at once after ${name}: ${Math.round(ms)} ms, event loop held for at most ${held} ms`);
    while (modelUse.pending > 0) await sleep(100);
    console.log(
      `  memory: ${Math.round(megabytes() - memoryAtStart)} MB, ${modelUse.texts - textsBefore} texts embedded`,
    );
  }

  const memoryAtStart = megabytes();
  await takeUp("the first import", products);
  if (model && modelUse.texts === 0) console.log("  this catalogue has too many texts, and is searched by words alone");
  for (const n of queries.keys()) await find(n);

  for (const [kind, recordOf] of Object.entries(CHANGES)) {
    const [after, warm, textsBefore] = [[], [], modelUse.texts];
    for (let n = 0; n < ROUNDS; n++) {
      await change([recordOf(n)]);
      after.push(await costOf(() => find(n)));
      warm.push(await costOf(() => find(n)));
    }
    const [first, second] = [after, warm].map((times) => times.sort((a, b) => a - b)[ROUNDS / 2]);
    console.log(
      `after ${kind}: ${first.toFixed(1)} ms, warm ${second.toFixed(1)} ms, × ${(first / second).toFixed(2)}`,
    );
    if (model) console.log(`  ${(modelUse.texts - textsBefore) / ROUNDS} texts embedded a round, with the two queries`);
  }

  const waits = [];
  for (let n = 0; n < 20; n++) {
    await Promise.all([change([{ sku: products[n].sku, stock: 1000 }]), sleep(250)]);
    const start = performance.now();
    waits.push(find(n).then(() => performance.now() - start));
  }
  console.log(`20 changes in 5 s: the slowest search waited ${Math.round(Math.max(...(await Promise.all(waits))))} ms`);
  console.log(`  memory: ${Math.round(megabytes() - memoryAtStart)} MB`);

  await takeUp(
    "a new price for every product",
    products.map(({ sku }) => ({ sku, price: "5.00" })),
  );
  await takeUp(
    "new texts for every product",
    products.map(({ sku }, n) => ({ sku, name: `New ${products.at(-n).name}`, description: products[n].name })),
  );
}

if (flags.changes) {
  const folder = mkdtempSync(join(tmpdir(), "guichet-bench-"));
  const databases = await DATABASES[flags.changes](folder);
  const store = await openStore(await databases.create());
  try {
    await measureChanges(store, flags.meaning ? meteredModel() : undefined);
  } finally {
    await store.close();
    await databases.stop();
    rmSync(folder, { recursive: true });
  }
} else {
  for (const [name, build] of Object.entries(SUBJECTS)) console.log(`${name}: ${measure(build)}`);
}
