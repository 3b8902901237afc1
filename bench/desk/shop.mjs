// A made-up shop of any size.
import { execFile } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { sql } from "kysely";
import { connect } from "../../dist/db/database.js";
import { commandIn } from "./server.mjs";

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
export async function fillShop(location, folder, size, checkout) {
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
  // Each build makes its own database, in its own format.
  const cwd = mkdtempSync(join(folder, "import-"));
  await promisify(execFile)(process.execPath, [commandIn(checkout), "import", file], {
    cwd,
    env: { GUICHET_DB: location },
  });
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

/** Repeats a conversation's turns until they are there so many times, each with ids of its own. Returns its length. */
export async function lengthen(location, id, times) {
  const database = await connect(location);
  const stored = database.sql.selectFrom("events").selectAll().where("conversation_id", "=", id).orderBy("position");
  const rows = await stored.execute();
  const turns = rows.slice(rows.findIndex(({ type }) => type === "message"));
  const ids = /"((?:act|call)_\w+|[\da-f-]{36})"/g;
  let length = rows.length;
  await database.write([], async (tx) => {
    for (let copy = 1; copy < times; copy++) {
      const copies = turns.map((row) => ({ ...row, position: length++, body: row.body.replace(ids, `"$1_${copy}"`) }));
      await tx.insertInto("events").values(copies).execute();
    }
    await tx.updateTable("conversations").set({ length }).where("id", "=", id).execute();
  });
  await database.close();
  return length;
}
