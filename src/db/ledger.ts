import type { Selectable } from "kysely";
import type { LedgerEntry } from "../shop/entry.ts";
import type { StaffTask } from "../shop/records.ts";
import { staffTaskOf } from "../shop/tasks/assign.ts";
import { compiled } from "./compiled.ts";
import type { Sql } from "./database.ts";
import type { Tables } from "./schema/index.ts";

const selectEntries = (by: "order_id" | "customer_id") =>
  compiled((db, { ids }: { ids: string[] }) =>
    db.selectFrom("ledger").select("entry").where(by, "in", ids).orderBy("sequence"),
  );
const SELECT_ENTRIES = { order_id: selectEntries("order_id"), customer_id: selectEntries("customer_id") };
const sumStockMoves = compiled((db, { skus }: { skus: string[] }) =>
  db
    .selectFrom("stock_moves")
    .select((eb) => ["sku", eb.fn.sum<number>("change").as("change")])
    .where("sku", "in", skus)
    .groupBy("sku"),
);

const insertRow = compiled((db, row: Omit<Selectable<Tables["ledger"]>, "sequence">) => {
  const sequence = db
    .selectFrom("ledger")
    .select((eb) => eb(eb.fn.coalesce(eb.fn.max("sequence"), eb.lit(0)), "+", 1).as("next"))
    .where("customer_id", "=", row.customer_id);
  return db
    .insertInto("ledger")
    .values({ ...row, sequence })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .returning("id");
});

/** Books an entry, unless one with its id is there already. Returns whether it was new. */
export async function insertEntry(tx: Sql, entry: LedgerEntry): Promise<boolean> {
  const { id, kind, state, at, refunded, currency = null, orderId: order_id, customerId: customer_id } = entry;
  const row = { id, kind, state, at, refunded, currency, order_id, customer_id, entry: JSON.stringify(entry) };
  const [inserted] = await insertRow(tx, row);
  if (inserted && state !== "failed") await index(tx, entry);
  return inserted !== undefined;
}

/** Returns the entry as it was. */
export async function amendEntry(tx: Sql, { id, state, errand }: LedgerEntry): Promise<LedgerEntry> {
  const before = await entryById(tx, id);
  if (!before) throw new Error(`the ledger has no entry ${id}`);
  const entry = JSON.stringify({ ...before, state, errand });
  await tx.updateTable("ledger").set({ state, entry }).where("id", "=", id).execute();
  if (state === "failed") await tx.deleteFrom("stock_moves").where("entry_id", "=", id).execute();
  return before;
}

export async function entryById(db: Sql, id: string): Promise<LedgerEntry | undefined> {
  const row = await db.selectFrom("ledger").select("entry").where("id", "=", id).executeTakeFirst();
  return row && JSON.parse(row.entry);
}

/** The tables of stock moves and of staff's tasks are indexes of the ledger, so importing a ledger fills them too. */
async function index(tx: Sql, entry: LedgerEntry): Promise<void> {
  const { id, at, stock, closes } = entry;
  if (stock.length > 0) {
    await tx
      .insertInto("stock_moves")
      .values(stock.map((move) => ({ entry_id: id, ...move })))
      .execute();
  }
  const task = staffTaskOf(entry);
  if (task) await insertTask(tx, task);
  if (closes) {
    await tx
      .updateTable("staff_tasks")
      .set({ done_at: at, done_by: closes.staff, choice: closes.choice })
      .where("id", "=", closes.task)
      .execute();
  }
}

/** The entries of some orders, or of some customers, oldest first. */
export async function entriesOf(db: Sql, by: "order_id" | "customer_id", ids: string[]): Promise<LedgerEntry[]> {
  if (ids.length === 0) return [];
  const rows = await SELECT_ENTRIES[by](db, { ids });
  return rows.map((row): LedgerEntry => JSON.parse(row.entry));
}

/** By how much the ledger has changed each product's stock. */
export async function stockChanges(db: Sql, skus: string[]): Promise<Map<string, number>> {
  if (skus.length === 0) return new Map();
  const rows = await sumStockMoves(db, { skus });
  return new Map(rows.map(({ sku, change }) => [sku, change]));
}

export async function insertTask(tx: Sql, { orderId, conversationId, openedAt, ...task }: StaffTask): Promise<void> {
  await tx
    .insertInto("staff_tasks")
    .values({ ...task, order_id: orderId, conversation_id: conversationId, opened_at: openedAt })
    .onConflict((conflict) => conflict.column("id").doNothing())
    .execute();
}
