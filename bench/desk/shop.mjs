// A made-up shop of any size.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "kysely";
import { openStore } from "../../dist/app/store.js";
import { connect } from "../../dist/db/database.js";
import { importFiles } from "../../dist/import/index.js";

// The vocabulary does not grow with the catalogue, so a search among 100,000 products matches a hundred times as many.
const THINGS = `teapot kettle grinder saucepan skillet tumbler pitcher platter colander whisk ladle apron napkin blanket
  cushion curtain lantern candle mirror basket planter bench stool shelf hamper doormat towel vase bowl tray`.split(
  /\s+/,
);
const MATERIALS = "copper steel bamboo walnut ceramic linen cotton marble glass enamel wicker pewter".split(" ");
const COLOURS = "black white green yellow orange purple crimson ivory indigo amber olive coral".split(" ");
const SYLLABLES = "ba xe li mo nu ra se ti vo zu da fe gi ho ju".split(" ");

export function seededRandom() {
  let state = 7;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

export function madeUpProducts(length, random = seededRandom()) {
  const pick = (words) => words[Math.floor(random() * words.length)];
  return Array.from({ length }, (_, index) => {
    const [thing, material] = [pick(THINGS), pick(MATERIALS)];
    return {
      sku: `SKU-${100_000 + index}`,
      name: `${pick(SYLLABLES)}${pick(SYLLABLES)}${pick(SYLLABLES)} ${pick(COLOURS)} ${material} ${thing}`,
      description: `A ${thing} made in ${material}, with ${pick(COLOURS)} trim. It goes well with our ${pick(THINGS)}.`,
      price: (10 + Math.floor(random() * 80)).toFixed(2),
      stock: 100,
    };
  });
}

/** Each customer has one delivered order. Returns the customers who have yet to talk, and those who have. */
export async function fillShop(location, folder, size) {
  const random = seededRandom();
  const pick = (words) => words[Math.floor(random() * words.length)];
  const products = madeUpProducts(size.products, random);
  const people = Array.from({ length: size.customers }, (_, index) => {
    const { sku, name, price } = pick(products);
    const customer = { id: `C${index}`, name: `Customer ${index}`, email: `c${index}@example.com` };
    const order = { id: `${10_000 + index}`, customer_id: customer.id, status: "delivered", total: price, paid: price };
    const lines = [{ sku, name, quantity: 1, unit_price: price }];
    return { customer, order: { ...order, refunded: "0.00", lines }, wants: name.replace(/^\w+ /, "") };
  });

  const file = join(folder, "shop.json");
  const [customers, orders] = [people.map((it) => it.customer), people.map((it) => it.order)];
  writeFileSync(file, JSON.stringify({ currency: "EUR", products, customers, orders }));
  const store = await openStore(location);
  await importFiles(store, [file]).finally(store.close);
  return { waiting: people, served: [] };
}

/** Copies the one conversation that is stored, under random ids as real ones have, until there are that many events. */
export async function fillJournal(location, events) {
  const database = await connect(location);
  const run = (query) => query.execute(database.sql);
  const [first] = (await run(sql`select * from conversations`)).rows;
  const randomText = database.dialect === "sqlite" ? sql`lower(hex(randomblob(10)))` : sql`left(md5(n::text), 20)`;
  const columns = Object.keys(first).map((name) => (name === "id" ? sql`'conv_' || ${randomText}` : sql.ref(name)));
  await run(sql`
    with recursive copies (n) as (
      select 2 union all select n + 1 from copies where n < ${sql.lit(Math.ceil(events / first.length))})
    insert into conversations select ${sql.join(columns)} from copies, conversations`);
  await run(sql`
    insert into events select id, position, type, at, body from conversations, events
    where conversation_id = ${first.id} and id <> ${first.id} order by id, position`);
  // The writing out of all that must not fall on the turns that are measured.
  await run(database.dialect === "sqlite" ? sql`pragma wal_checkpoint(truncate)` : sql`checkpoint`);
  const [{ count }] = (await run(sql`select count(*) as count from events`)).rows;
  await database.close();
  if (count < events) throw new Error(`the journal holds ${count} events, not ${events}`);
}
