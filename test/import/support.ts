import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../src/db/database.ts";
import { NO_REACTIONS } from "../../src/db/events.ts";
import { insertEntry } from "../../src/db/ledger.ts";
import { migrate } from "../../src/db/migrate.ts";
import { sqlMirror } from "../../src/db/mirror.ts";
import { exportShop, type ImportOptions, importFiles } from "../../src/import/index.ts";
import { type LedgerEntry, newEntry } from "../../src/shop/entry.ts";
import { scratchDatabase, scratchFolder } from "../support/database.ts";

export const fixture = (name: string) => fileURLToPath(new URL(`fixtures/${name}`, import.meta.url));
export const fixtureText = (name: string) => readFileSync(fixture(name), "utf8");

/** For a first import that is to warn of nothing else. */
export const IN_EUROS = { currency: "EUR" };

/** A file that messages call by its bare name. An object is written as JSON. */
export function file(content: string | Buffer | object, name = "file.csv") {
  const path = join(scratchFolder(), name);
  writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
  return { path, name };
}

/** An empty shop on a real database, with the fixtures named imported into it. */
export async function openShop(...fixtures: string[]) {
  const database = await connect(await scratchDatabase());
  onTestFinished(() => database.close());
  await migrate(database);
  const store = { mirror: sqlMirror(database, NO_REACTIONS) };
  if (fixtures.length > 0) await importFiles(store, fixtures.map(fixture));

  async function text() {
    let whole = "";
    for await (const piece of exportShop(store)) whole += piece;
    return whole;
  }
  const exported = async () => JSON.parse(await text());
  const finder = (list: string, key: string) => async (id: string) =>
    (await exported())[list].find((record: Record<string, unknown>) => record[key] === id);

  return {
    database,
    store,
    text,
    exported,
    customer: finder("customers", "id"),
    product: finder("products", "sku"),
    order: finder("orders", "id"),
    load: (content: string | Buffer | object, options?: ImportOptions) => importFiles(store, [file(content)], options),
    book: (entry: Pick<LedgerEntry, "id" | "kind"> & Partial<LedgerEntry>) =>
      database.write([], (tx) => insertEntry(tx, newEntry({ at: Date.UTC(2026, 3, 1), customerId: "C1", ...entry }))),
    tasks: () => database.sql.selectFrom("staff_tasks").select(["kind", "order_id", "amount"]).execute(),
  };
}

export const badInput = (message: string | RegExp) => ({
  code: "bad_input",
  message: typeof message === "string" ? expect.stringContaining(message) : expect.stringMatching(message),
});
