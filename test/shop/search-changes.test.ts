import { setImmediate as nextTurn } from "node:timers/promises";
import fc from "fast-check";
import { importRecords } from "guichet/import";
import { expect, test } from "vitest";
import { Meaning } from "../../src/base/meaning.ts";
import { en } from "../../src/lang/en/index.ts";
import { ProductList } from "../../src/modules/records/product-list.ts";
import { CatalogueSearch } from "../../src/shop/search.ts";
import { MAX_TEXTS, SimilarProducts } from "../../src/shop/similar.ts";
import { scratchDatabase } from "../support/database.ts";
import { initialsModel } from "../support/initials-model.ts";
import { connectTo } from "../support/shop.ts";

const product = (sku, name, more = {}) => ({ sku, name, price: "5.00", stock: 3, ...more });
const jars = (length) => Array.from({ length }, (_, n) => product(`J${n}`, `Jar ${n}`));
const meaningOf = (model) => new Meaning(model, (error) => expect.unreachable(String(error)));

/** `change` imports as another process would. `read` lists the SKUs that were read through `data` to be indexed. */
async function openCatalogue(products, model = undefined) {
  const location = await scratchDatabase();
  const [store, importer] = [await connectTo(location), await connectTo(location)];
  const change = (records) => importRecords(importer, "products", records, { currency: "EUR" });
  await change(products);
  const read = [];
  const data = {
    ...store.data,
    async changedProducts(...range) {
      const changes = await store.data.changedProducts(...range);
      read.push(...changes.map(({ product }) => product.sku));
      return changes;
    },
  };
  const search = new CatalogueSearch(() => meaningOf(model));
  const find = async (query, through = data) =>
    (await search.find({ data: through, language: en }, query, 8)).map(({ sku }) => sku);
  return { store, importer, data, search, find, change, read };
}

test("after any changes, the search and the staff's list answer as new ones would", async () => {
  const WORDS = [
    "tea",
    "teas",
    "teapot",
    "teapots",
    "teacup",
    "thé",
    "kettle",
    "kettles",
    "mug",
    "lamp",
    "1000",
    "10001",
  ];
  const QUERIES = [...WORDS, "", "teapo", "ketle", "tea mug", "kettle lamp teacup", "Kessel", "Leuchte mug", "s 3"];
  const FILTERS = [undefined, { category: "gift" }, { minPrice: 200, maxPrice: 300 }];
  const text = fc.array(fc.constantFrom(...WORDS), { minLength: 1, maxLength: 3 }).map((words) => words.join(" "));
  const record = fc.record({
    sku: fc.nat(11).map((n) => `S-${n}`),
    name: text,
    description: fc.option(text),
    options: fc.dictionary(fc.constant("Kind"), text),
    categories: fc.subarray(["Gifts", "Gift boxes", "Teas"]),
    family: fc.constantFrom(null, "F", "G"),
    price: fc.constantFrom("1.00", "2.00", "3.00"),
    stock: fc.constantFrom(null, 0, 5),
    available: fc.boolean(),
  });
  const imports = fc.array(fc.uniqueArray(record, { selector: ({ sku }) => sku, minLength: 1, maxLength: 3 }), {
    minLength: 1,
    maxLength: 2,
  });
  const { data, search, change } = await openCatalogue([], initialsModel());
  const list = new ProductList(data);

  async function answersOf(search, list) {
    const asker = { data, language: en };
    const firstPage = await list.page("", { limit: 2 });
    return Promise.all([
      firstPage,
      list.page("", { limit: 20, after: firstPage.next ?? undefined }),
      list.page("tea", { limit: 3 }),
      search.categories(data),
      ...FILTERS.flatMap((filter) => QUERIES.map((query) => search.find(asker, query, 4, filter))),
      ...WORDS.map((name) => search.named(asker, name)),
    ]);
  }

  for (const [step, batches] of fc.sample(imports, { seed: 1, numRuns: 20 }).entries()) {
    for (const records of batches) await change(records);
    const fresh = await answersOf(new CatalogueSearch(() => meaningOf(initialsModel())), new ProductList(data));
    expect(await answersOf(search, list), `step ${step}`).toEqual(fresh);
  }
});

test("searches at once share one reading of the catalogue, and then read only what has changed", async () => {
  const { find, change, read } = await openCatalogue(jars(600));
  const twenty = (query) => Promise.all(Array.from({ length: 20 }, () => find(query)));
  for (const found of await twenty("jar 599")) expect(found[0]).toBe("J599");
  expect(read.splice(0)).toHaveLength(600);

  await change([product("J7", "Kettle")]);
  expect(await twenty("kettle")).toEqual(Array(20).fill(["J7"]));
  expect(read).toEqual(["J7"]);
});

test("an import that is published in the middle of a build is not missed", async () => {
  const { data, find, change } = await openCatalogue(jars(600));
  const interrupted = {
    ...data,
    async changedProducts(after, limit) {
      if (after) await change([product("J0", "Kettle"), product("J99", "Kettle")]);
      return data.changedProducts(after, limit);
    },
  };
  await find("jar", interrupted);
  expect(await find("kettle")).toEqual(["J0", "J99"]);
});

test("an import is not searched before it is published", async () => {
  const { importer, find } = await openCatalogue([product("A", "Teapot")]);
  await importer.mirror.edit(async (draft) => {
    const teapot = (await draft.get("products", ["A"])).get("A");
    await draft.put("products", [{ ...teapot, name: "Kettle" }]);
    expect([await find("teapot"), await find("kettle")]).toEqual([["A"], []]);
  });
});

test("a search in a transaction does not wait for a build that needs its connection", async () => {
  const { store, find } = await openCatalogue([...jars(600), product("K", "Kettle")]);
  const outside = find("kettle");
  await nextTurn();
  const inside = store.transaction(["order"], async ({ data }) => {
    await nextTurn();
    return find("kettle", data);
  });
  expect(await Promise.all([outside, inside])).toEqual([["K"], ["K"]]);
});

test("a database that is put back to an earlier state is indexed anew", async () => {
  const { find, change } = await openCatalogue([product("A", "Teapot")]);
  const { data: earlier } = await openCatalogue([product("A", "Teapot")]);
  await change([product("A", "Kettle")]);
  expect(await find("kettle")).toEqual(["A"]);
  expect([await find("teapot", earlier), await find("kettle", earlier)]).toEqual([["A"], []]);
});

test("only a changed text is embedded again, and the one that it replaces is forgotten", async () => {
  const model = initialsModel();
  const { find, change } = await openCatalogue([product("A", "Kettle"), product("B", "Lamp")], model);
  async function embeddedAfter(record) {
    await change([record]);
    model.embedded.length = 0;
    expect(await find("Kessel")).toEqual(["A"]);
    return model.embedded.filter((text) => text !== "Kessel");
  }
  await find("Kessel");
  expect(await embeddedAfter(product("A", "Kettle", { stock: 9, price: "1.00" }))).toEqual([]);
  expect(await embeddedAfter(product("B", "Mug"))).toEqual(["Mug"]);
  expect(await embeddedAfter(product("B", "Lamp"))).toEqual(["Lamp"]);
});

test("a catalogue with too many texts embeds none, until it has fewer", async () => {
  const model = initialsModel();
  const similar = new SimilarProducts(meaningOf(model));
  const last = MAX_TEXTS + 10;
  for (let document = 0; document < last; document++) similar.set(document, { name: `Jar ${document}` });
  similar.set(last, { name: "Kettle" });
  expect([await similar.find("Kessel", () => 0), model.embedded]).toEqual([[], []]);

  for (let document = 0; document < last; document++) similar.set(document, { name: "Jar" });
  expect(await similar.find("Kessel", () => 0)).toMatchObject([{ document: last }]);
});

test("searches by meaning that arrive together let other work run between them", async () => {
  const similar = new SimilarProducts(meaningOf(initialsModel()));
  for (const [document, jar] of jars(300).entries()) similar.set(document, jar);
  await similar.find("Jug", () => 0);

  const order = [];
  async function search() {
    await similar.find("Jug", () => 0);
    order.push("search");
    setImmediate(() => order.push("other"));
  }
  await Promise.all([search(), search(), search()]);
  expect(order.lastIndexOf("search")).toBeGreaterThan(order.indexOf("other"));
  expect(order).toContain("other");
});
