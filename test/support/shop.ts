import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import Sqlite from "better-sqlite3";
import { exportShop, importFiles } from "guichet/import";
import { createShop } from "guichet/shop";
import { scriptedModel } from "guichet/testing";
import { onTestFinished } from "vitest";
import { openReactingStore } from "../../src/app/open.ts";
import { onPostgres, scratchDatabase, scratchFolder } from "./database.ts";
import { onCallersClock } from "./queue-clock.ts";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

/** A fresh copy of the demo shop's file, to change as a test needs. */
export const demoShop = () => JSON.parse(readFileSync(new URL("../../demo/shop.json", import.meta.url), "utf8"));

/** A clock that moves only when told to. Sleeping moves it. */
export function fakeClock(time = Date.parse("2026-03-02T10:00:00Z")) {
  const advance = (ms) => {
    time += ms;
  };
  return { now: () => time, advance, sleep: async (ms) => advance(ms) };
}

export async function load(store, file) {
  const path = join(scratchFolder(), "shop.json");
  writeFileSync(path, JSON.stringify(file));
  return importFiles(store, [path]);
}

/** Another connection to a database, as another process would have. */
export async function connectTo(location) {
  const store = await openReactingStore(location, { keepsJournals: true });
  onTestFinished(() => store.close());
  const outbox = await onCallersClock(store.outbox, location);
  const withOutbox = (plain) => ({ ...plain, outbox, withReactions: (it) => withOutbox(plain.withReactions(it)) });
  return withOutbox(store);
}

/** By the shop's file. Migrating and importing take longer than most tests, and most begin with the same few shops. */
const sqliteCopies = new Map<string, Buffer>();
const MAX_COPIES = 50;

/** A database of this test's own, with that shop in it. */
export async function storeWith(file) {
  const [location, key] = [await scratchDatabase(), JSON.stringify(file)];
  const copy = sqliteCopies.get(key);
  if (copy) writeFileSync(location, copy);
  const store = await connectTo(location);
  if (copy) return { location, store };

  await load(store, file);
  if (sqliteCopies.size === MAX_COPIES) sqliteCopies.clear();
  if (!onPostgres) sqliteCopies.set(key, bytesOf(location));
  return { location, store };
}

function bytesOf(location) {
  const database = new Sqlite(location);
  const bytes = database.serialize();
  database.close();
  return bytes;
}

/** The shop file, with its records at hand by id. */
export async function books(store) {
  const file = JSON.parse(await text(exportShop(store)));
  return {
    ...file,
    order: (id) => file.orders.find((order) => order.id === id),
    product: (sku) => file.products.find((product) => product.sku === sku),
    chatOrders: file.orders.filter((order) => order.id.startsWith("G-")),
  };
}

/** A shop on a real database, with a scripted model and a fake clock. `errors` gathers what would be logged. */
export async function testShop({ file = demoShop(), ...options } = {}) {
  const { location, store } = await storeWith(file);
  const [model, clock, errors] = [scriptedModel(), fakeClock(), []];
  const settings = { model, clock, onError: (error) => errors.push(error), ...options };
  const shop = createShop({ store, ...settings });
  return {
    location,
    store,
    shop,
    model,
    clock,
    errors,
    books: () => books(store),
    /** The same shop as another process serves it. */
    replica: async () => createShop({ store: await connectTo(location), ...settings }),
    /** Opens a conversation whose `ask` sends a message and plays the model's steps in answer. */
    async talk(user) {
      const chat = await shop.open({ user });
      const ask = (message, ...steps) => {
        model.play(...steps);
        return chat.send(message);
      };
      return Object.assign(chat, { ask });
    },
  };
}
