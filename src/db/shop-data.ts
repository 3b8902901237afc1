import { groupBy } from "../base/group.ts";
import type { ShopRecords } from "../shop/data.ts";
import { inForce } from "../shop/entry.ts";
import { type PresentOrder, presentCustomer, presentOrder, unsettled } from "../shop/ledger.ts";
import { DEFAULT_CURRENCY, type Money } from "../shop/money.ts";
import { type Customer, type Order, orderKey, type Product } from "../shop/records.ts";
import { toldIn } from "../shop/staff/request.ts";
import { assignedTaskOf } from "../shop/tasks/assign.ts";
import type { Sql } from "./database.ts";
import type { Writer } from "./events.ts";
import { extensionStorage } from "./extension-storage.ts";
import { amendEntry, entriesOf, entryById, insertEntry, stockChanges } from "./ledger.ts";
import { pages } from "./mirror/pages.ts";
import { staffRequestOf } from "./runs.ts";
import * as queries from "./shop-queries.ts";
import { countTasks, findTask, listTasks } from "./tasks.ts";
import { insertTicket, openTicketOf } from "./tickets.ts";

/** Runs `work` in the transaction that the records are bound to, or else in one of its own. */
export type Write = <T>(work: (writer: Writer) => Promise<T>) => Promise<T>;

export function shopRecords(db: Sql, write: Write): ShopRecords {
  const shop = async () => (await queries.shop(db, {}))[0];
  const currency = async () => (await shop())?.currency ?? DEFAULT_CURRENCY;

  /** The orders placed in chat that the shop's own files have not brought yet. */
  async function chatOrders(customerId: string): Promise<Order[]> {
    const placed = (await entriesOf(db, "customer_id", [customerId])).flatMap((entry) => entry.placed ?? []);
    if (placed.length === 0) return [];
    const adopted = await db
      .selectFrom("orders")
      .select("id")
      .where(
        "id",
        "in",
        placed.map((order) => order.id),
      )
      .execute();
    return placed.filter((order) => !adopted.some(({ id }) => id === order.id));
  }

  async function present(orders: Order[], now: number): Promise<PresentOrder[]> {
    if (orders.length === 0) return [];
    const ids = orders.map((order) => order.id);
    const [booked, holds] = await Promise.all([entriesOf(db, "order_id", ids), queries.holdsOn(db, { ids, now })]);
    const entries = groupBy(booked, (entry) => entry.orderId);
    return orders.map((order) => {
      const requests = holds
        .filter((hold) => hold.order_id === order.id)
        .map(({ amount, goods, asked_at }) => ({ amount, goods: JSON.parse(goods ?? "[]"), askedAt: asked_at }));
      return presentOrder(order, entries.get(order.id) ?? [], requests);
    });
  }

  async function ordersById(ids: string[], now: number): Promise<PresentOrder[]> {
    if (ids.length === 0) return [];
    const mirrored = records<Order>(await db.selectFrom("orders").select("record").where("id", "in", ids).execute());
    const others = ids.filter((id) => !mirrored.some((order) => order.id === id));
    const placed = (await entriesOf(db, "order_id", others)).flatMap((entry) => entry.placed ?? []);
    return present([...mirrored, ...placed], now);
  }

  async function withStock(rows: { record: string }[]): Promise<Product[]> {
    const mirrored = records<Product>(rows);
    const skus = mirrored.map((it) => it.sku);
    const changes = await stockChanges(db, skus);
    return mirrored.map((it) => ({
      ...it,
      stock: it.stock === null ? null : Math.max(0, it.stock + (changes.get(it.sku) ?? 0)),
    }));
  }

  return {
    currency,
    catalogueVersion: async () => (await shop())?.catalogue_version ?? 0,

    async customer(id) {
      const [rows, entries] = await Promise.all([queries.customer(db, { id }), entriesOf(db, "customer_id", [id])]);
      const [mirrored] = records<Customer>(rows);
      return mirrored && presentCustomer(mirrored, entries);
    },

    async products(skus) {
      if (skus.length === 0) return [];
      return withStock(await queries.products(db, { skus: [...skus] }));
    },

    async variants(family, limit) {
      const all = db.selectFrom("products").select("record").where("family", "=", family);
      return withStock(await all.orderBy("sku").limit(limit).execute());
    },

    async *catalogue() {
      const all = db.selectFrom("products").select(["sku", "record"]).orderBy("sku");
      for await (const rows of pages<{ sku: string; record: string }>((last) => all.where("sku", ">", last?.sku ?? "")))
        yield records<Product>(rows);
    },

    async changedProducts(after = { since: -1, sku: "" }, limit) {
      const rows = await queries.changedProducts(db, { ...after, limit });
      return rows.map(({ since, id, record }) => ({ product: JSON.parse(record), mark: { since, sku: id } }));
    },

    async ordersOf(customerId, now, limit) {
      const newest = db
        .selectFrom("orders")
        .select("record")
        .where("customer_id", "=", customerId)
        .orderBy("placed_at", (by) => by.desc().nullsLast())
        .orderBy("id", "desc")
        .limit(limit);
      const orders = [...(await chatOrders(customerId)), ...records<Order>(await newest.execute())];
      return present(orders.sort((a, b) => (b.placedAt ?? 0) - (a.placedAt ?? 0)).slice(0, limit), now);
    },

    async orderOf(customerId, typed, now) {
      const key = orderKey(typed);
      const [rows, placed] = await Promise.all([queries.ordersByKey(db, { customerId, key }), chatOrders(customerId)]);
      const alike = [...records<Order>(rows), ...placed.filter((order) => orderKey(order.id) === key)];
      const [order] = await present(alike.length === 1 ? alike : alike.filter(({ id }) => id === typed), now);
      return order;
    },

    orders: ordersById,

    async ordersThatMovedStock(customerId, now) {
      const entries = await entriesOf(db, "customer_id", [customerId]);
      const ids = entries.flatMap(({ stock, orderId }) => (stock.length > 0 && orderId !== null ? orderId : []));
      return ordersById([...new Set(ids)], now);
    },

    async conversationToTell(run) {
      const id = toldIn(await staffRequestOf(db, run));
      if (id === undefined) return undefined;
      return (await db.selectFrom("conversations").select("id").where("id", "=", id).executeTakeFirst())?.id;
    },

    async refundedSince(since, now, customerId) {
      if (customerId === undefined) return (await queries.refundedByShop(db, { since })).map(moneyOf);
      const [booked, holds, entries] = await Promise.all([
        queries.refundedTo(db, { customerId, since }),
        queries.holdsFor(db, { customerId, now }),
        entriesOf(db, "customer_id", [customerId]),
      ]);
      const awaitingGoods = unsettled(entries).map(({ due = 0, currency }) => {
        return { amount: Math.max(0, -due), currency };
      });
      return [...booked.map(moneyOf), ...holds.map(moneyOf), ...awaitingGoods];
    },

    async claimsOf(customerId, since) {
      const entries = await entriesOf(db, "customer_id", [customerId]);
      return inForce({ entries }, "claim").filter(({ at }) => at > since);
    },

    book: (entry) =>
      write(async ({ sql, emit }) => {
        if (!(await insertEntry(sql, entry))) throw new Error(`the ledger already has the entry ${entry.id}`);
        await emit({ type: "entry_booked", entry, isImported: false });
      }),

    amend: (after, at) =>
      write(async ({ sql, emit }) => emit({ type: "entry_amended", before: await amendEntry(sql, after), after, at })),

    async assignedTask(id, now) {
      const entry = await entryById(db, id);
      if (!entry?.errand || entry.orderId === null) return undefined;
      const [order] = await ordersById([entry.orderId], now);
      return order && assignedTaskOf(entry, order, order.currency ?? (await currency()));
    },

    notifyLater: (conversation, notice, at) =>
      write(({ emit }) => emit({ type: "notice_booked", conversation, ...notice, at })),

    storage: (name, customerId) => extensionStorage(db, write, name, customerId),

    async hold({ orderId, customerId, goods, askedAt, ...hold }) {
      await db
        .insertInto("holds")
        .values({
          ...hold,
          order_id: orderId,
          customer_id: customerId,
          goods: JSON.stringify(goods),
          asked_at: askedAt,
        })
        .execute();
    },

    async release(id) {
      await db.deleteFrom("holds").where("id", "=", id).execute();
    },

    async nextNumber(name) {
      const counter = await db
        .insertInto("counters")
        .values({ name, value: 1 })
        .onConflict((conflict) =>
          conflict.column("name").doUpdateSet((eb) => ({ value: eb("counters.value", "+", 1) })),
        )
        .returning("value")
        .executeTakeFirstOrThrow();
      return counter.value;
    },

    async isOrderId(id) {
      const mirrored = await db.selectFrom("orders").select("id").where("id", "=", id).executeTakeFirst();
      return mirrored !== undefined || (await entriesOf(db, "order_id", [id])).length > 0;
    },

    openTicket: (ticket) =>
      write(async ({ sql, emit }) => {
        await insertTicket(sql, ticket);
        await emit({ type: "ticket_opened", ticket: ticket.id, at: ticket.openedAt });
      }),

    openTicketOf: (conversation) => openTicketOf(db, conversation),

    task: (id, now) => findTask(db, id, now, ordersById),
    tasks: (filter, now) => listTasks(db, filter, now, ordersById),
    countTasks: (filter) => countTasks(db, filter),
  };
}

function moneyOf({ amount, currency }: { amount: number; currency: string | null }): Money {
  return { amount, currency: currency ?? undefined };
}

function records<Record>(rows: { record: string }[]): Record[] {
  return rows.map((row): Record => JSON.parse(row.record));
}
