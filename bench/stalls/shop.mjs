// The large shop: a year of conversations, a catalogue, and one customer with far more of everything.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { importRecords } from "../../dist/import/index.js";
import { fillYear } from "../console/year.mjs";
import { madeUpProducts } from "../desk/shop.mjs";
import { sentence } from "../search/fill.mjs";
import { html, pdf } from "./files.mjs";

export const PRODUCTS = madeUpProducts(50_000);
const CONVERSATIONS_A_DAY = 55;
export const REGULAR = { id: "c1", email: "zoe1@example.com", orders: 2_000, conversations: 500 };
export const LONG_ORDER = { id: "7300", customer_id: "c2", lines: 300 };

export async function fillLargeShop(store, location) {
  const desk = await fillYear(store, location, CONVERSATIONS_A_DAY, () => [1, 2, 3].map(sentence).join(". "));
  await importRecords(store, "products", PRODUCTS);
  const orders = Array.from({ length: REGULAR.orders }, (_, n) => orderOf(`r${n}`, REGULAR.id, 3));
  await importRecords(store, "orders", [...orders, orderOf(LONG_ORDER.id, LONG_ORDER.customer_id, LONG_ORDER.lines)]);

  const run = (query) => query.execute(store.database.sql);
  const some = (count) => sql`select id from conversations where user_id <> ${REGULAR.id} order by id limit ${count}`;
  await run(sql`update conversations set user_id = ${REGULAR.id} where id in (${some(REGULAR.conversations)})`);
  await run(sql`update conversations set user_id = null where id in (${some(8_000)})`);
  // As after an upgrade, the reports and the search have a backlog.
  await run(sql`update conversation_facts set is_stale = 1 where conversation_id in (${some(1_000)})`);
  await run(sql`update conversations set indexed_length = 0`);
  return desk;
}

function orderOf(id, customer_id, lineCount) {
  const lines = PRODUCTS.slice(0, lineCount).map(({ sku, name }) => ({ sku, name, quantity: 1, unit_price: 1 }));
  const delivered = { status: "delivered", delivered_at: new Date().toISOString() };
  return { id, customer_id, ...delivered, total: lineCount, paid: lineCount, lines };
}

export function writeHelpFolder(folder) {
  mkdirSync(join(folder, "help"), { recursive: true });
  writeFileSync(join(folder, "help", "terms.pdf"), pdf(9));
  writeFileSync(join(folder, "help", "delivery.html"), html(1_200));
}
