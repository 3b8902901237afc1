import { expect, test } from "vitest";
import { exportShop, type ImportProgress, importFiles } from "../../src/import/index.ts";
import { BATCH } from "../../src/import/limits.ts";
import { file, openShop } from "./support.ts";

type Shop = Awaited<ReturnType<typeof openShop>>;

/** Several batches, and several pages of an export. */
const SIZE = 1200;
const catalogue = (price: number) =>
  `sku,name,price\n${Array.from({ length: SIZE }, (_, index) => `P${index},Tea,${price}\n`).join("")}`;
const pricesOf = (products: { price: unknown }[]) => [...new Set(products.map(({ price }) => price))];

async function visiblePrices({ database }: Shop) {
  const rows = await database.sql.selectFrom("products").select("record").execute();
  return pricesOf(rows.map(({ record }) => JSON.parse(record)));
}

async function storedVersions({ database }: Shop) {
  return (await database.sql.selectFrom("product_versions").select("id").execute()).length;
}

test("readers see the old shop until the whole import is published", async () => {
  const shop = await openShop();
  await shop.load(catalogue(1));
  const looks: Promise<unknown>[] = [];
  const onProgress = ({ step, records, total }: ImportProgress) => {
    if (step === "importing" && records !== total) looks.push(visiblePrices(shop));
  };
  await shop.load(catalogue(2), { onProgress });
  expect(await Promise.all(looks)).toEqual(Array(SIZE / BATCH - 1).fill([100]));
  expect([await visiblePrices(shop), await storedVersions(shop)]).toEqual([[200], SIZE]);
});

test("an import that fails at its last row, or a dry run, leaves no trace", async () => {
  const shop = await openShop();
  await shop.load(catalogue(1));
  await expect(importFiles(shop.store, [file(catalogue(2)), file("sku,stock\nNEW,1\n")])).rejects.toThrow("NEW");
  const report = await shop.load(`${catalogue(3)}NEW,Cup,5\n`, { dryRun: true });
  expect(report).toMatchObject({ dryRun: true, products: { added: 1, updated: SIZE } });
  await shop.load("email\nnora@example.com\n");
  expect([await visiblePrices(shop), await storedVersions(shop)]).toEqual([[100], SIZE]);
});

test("of two files that change a record, the last has the last word", async () => {
  const shop = await openShop();
  await shop.load(catalogue(1));
  await importFiles(shop.store, [file(catalogue(2)), file(catalogue(3))]);
  expect([await visiblePrices(shop), await storedVersions(shop)]).toEqual([[300], SIZE]);
});

test("imports take turns", async () => {
  const shop = await openShop();
  const reports = await Promise.all([shop.load(catalogue(1)), shop.load(catalogue(2))]);
  expect(reports.map(({ products }) => products.added).sort()).toEqual([0, SIZE]);
  expect(await visiblePrices(shop)).toHaveLength(1);
});

test("an import that stalls past its lease is swept away, and cannot publish", async () => {
  const shop = await openShop("shop.json");
  const before = await shop.product("007");
  const stalled = shop.store.mirror.edit(async (draft) => {
    const known = [...(await draft.get("products", ["007"])).values()];
    await draft.put(
      "products",
      known.flatMap((product) => [
        { ...product, price: 1 },
        { ...product, sku: "GHOST" },
      ]),
    );
    await shop.database.sql.updateTable("leases").set({ until: 0 }).execute();
    await shop.load("sku,name,price\nNEW,Cup,5\n");
    await draft.publish({ currency: "EUR", entries: [], tasks: async () => [] });
  });
  await expect(stalled).rejects.toMatchObject({ code: "busy" });
  expect([await shop.product("007"), await shop.product("GHOST")]).toEqual([before, undefined]);
  expect(await storedVersions(shop)).toBe(3);
});

test("the catalogue's version moves only when a product changes", async () => {
  const shop = await openShop("products.csv");
  const version = async () => (await shop.database.sql.selectFrom("shop").selectAll().execute())[0]?.catalogue_version;
  await shop.load("sku,stock\n007,40\n");
  expect(await version()).toBe(1);
  await shop.load("sku,stock\n007,39\n");
  expect(await version()).toBe(2);
});

test("an export is the shop at one instant, and holds up nobody", async () => {
  const shop = await openShop();
  await shop.load(catalogue(1));
  let text = "";
  for await (const piece of exportShop(shop.store)) {
    if (text === "") {
      await shop.load(catalogue(2));
      await shop.book({ id: "late", kind: "refund" });
    }
    text += piece;
  }
  const { products, ledger } = JSON.parse(text);
  expect([products.length, pricesOf(products), ledger]).toEqual([SIZE, ["1.00"], []]);
});
