// Guichet's index beside MiniSearch, on a made-up catalogue. Both get the same words and give the same scores.
// Usage: node --expose-gc bench/catalogue-search.mjs [PRODUCTS]
import MiniSearch from "minisearch";
import { WordIndex } from "../dist/base/word-index.js";
import { fold } from "../dist/lang/words.js";
import { searchWords } from "../dist/shop/search.js";
import { madeUpProducts } from "./desk/shop.mjs";

const products = madeUpProducts(Number(process.argv[2] ?? 50_000));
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

for (const [name, build] of Object.entries(SUBJECTS)) console.log(`${name}: ${measure(build)}`);
