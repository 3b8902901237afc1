// The shop as it stood when a request was decided. The ledger and the journal keep their past. The shop's own records
// do not, so an order is wound back by its dates and by the edits that came later.
import { z } from "zod";
import type { Sql } from "../../../db/database.ts";
import { entriesOf } from "../../../db/ledger.ts";
import type { DeskStore } from "../../../db/store.ts";
import type { ShopRecords } from "../../../shop/data.ts";
import { type Goods, inForce, type LedgerEntry } from "../../../shop/entry.ts";
import { presentCustomer, presentOrder, promised } from "../../../shop/ledger.ts";
import { type Money, sum } from "../../../shop/money.ts";
import type { Customer, Order } from "../../../shop/records.ts";
import type { PastRequest } from "./requests.ts";

export type PastRecords = Pick<ShopRecords, "customer" | "orderOf" | "products" | "claimsOf" | "refundedSince">;

/** What the shop's actions set aside while staff decide. */
const heldTerms = z.object({ orderId: z.string(), amount: z.number(), goods: z.custom<Goods[]>().default([]) });

export async function recordsAt(
  { data, database: { sql: db } }: DeskStore,
  request: PastRequest,
): Promise<PastRecords> {
  const { customer: customerId, order: typed, at, refusal } = request;
  const isEarlier = (entry: LedgerEntry) => entry.at < at;
  const entries = (await entriesOf(db, "customer_id", [customerId])).filter(isEarlier);
  const holds = await holdsAt(db, customerId, at);
  const customer = await mirrored<Customer>(db, "customers", customerId);

  const id = typed === undefined ? undefined : (await data.orderOf(customerId, typed, at))?.id;
  const ofOrder = id === undefined ? [] : await entriesOf(db, "order_id", [id]);
  const record = id && ((await mirrored<Order>(db, "orders", id)) ?? ofOrder.find(({ placed }) => placed)?.placed);
  const heldOnOrder = holds.filter(({ orderId }) => orderId === id);
  const order = record
    ? presentOrder(woundBack(record, ofOrder, at), ofOrder.filter(isEarlier), heldOnOrder)
    : undefined;

  return {
    customer: async () => customer && presentCustomer(customer, entries),
    orderOf: async () => order,
    claimsOf: async (_customer, since) => inForce({ entries }, "claim").filter((claim) => claim.at > since),
    async products(skus) {
      const products = await data.products(skus);
      // Stock has no history, but there was enough for a request that went ahead.
      return refusal === undefined ? products.map((it) => ({ ...it, stock: null, available: true })) : products;
    },
    async refundedSince(since, _now, whose) {
      const refunded = await refundedBetween(db, since, at, whose);
      return whose === undefined ? refunded : [...refunded, ...holds, ...awaitingGoods(entries)];
    },
  };
}

function woundBack(record: Order, entries: readonly LedgerEntry[], at: number): Order {
  const later = entries.filter((entry) => entry.at >= at);
  const order = { ...record };
  if (order.deliveredAt !== null && order.deliveredAt > at)
    Object.assign(order, { status: "shipped", deliveredAt: null });
  if (order.shippedAt !== undefined && order.shippedAt > at) {
    const lines = order.lines.map((line) => ({ ...line, shipped: undefined }));
    Object.assign(order, { status: "processing", shippedAt: undefined, lines });
  }
  // An overlap is a refund of ours that the shop's files have since come to show, and its amount is negative.
  const overlap = sum(later.map(({ kind, refunded }) => (kind === "refund_overlap" ? refunded : 0)));
  order.refunded = Math.max(0, order.refunded + overlap);
  // The first edit that followed knows best what a field held.
  return Object.assign(order, ...later.toReversed().map(({ edit }) => edit?.from));
}

/** The customer's requests that waited for staff at that time. */
async function holdsAt(db: Sql, customerId: string, at: number) {
  const waiting = await db
    .selectFrom("approvals")
    .innerJoin("conversations", "conversations.id", "approvals.conversation_id")
    .innerJoin("events", "events.conversation_id", "approvals.conversation_id")
    .select(["approvals.id", "approvals.asked_at", "events.body"])
    .where("conversations.user_id", "=", customerId)
    .where("approvals.asked_at", "<", at)
    .where((eb) => eb(eb.fn.coalesce("approvals.decided_at", "approvals.expires_at"), ">", at))
    .where("events.type", "=", "proposed")
    .execute();
  return waiting.flatMap(({ id, asked_at: askedAt, body }) => {
    const { proposal } = JSON.parse(body);
    const terms = proposal.id === id ? heldTerms.safeParse(proposal.terms).data : undefined;
    if (!terms) return [];
    const goods = terms.goods.filter(({ change }) => change !== "added");
    return { ...terms, goods, askedAt, currency: proposal.currency as string | undefined };
  });
}

async function refundedBetween(db: Sql, since: number, until: number, customerId?: string): Promise<Money[]> {
  const inPeriod = db
    .selectFrom("ledger")
    .select((eb) => ["currency", eb.fn.sum<number>("refunded").as("amount")])
    .where((eb) =>
      eb.and([eb("at", ">", since), eb("at", "<", until), eb("refunded", ">", 0), eb("state", "!=", "failed")]),
    )
    .groupBy("currency");
  const rows = await (customerId === undefined ? inPeriod : inPeriod.where("customer_id", "=", customerId)).execute();
  return rows.map(({ amount, currency }) => ({ amount, currency: currency ?? undefined }));
}

function awaitingGoods(entries: readonly LedgerEntry[]): Money[] {
  return [...new Set(entries.map(({ currency }) => currency))].map((currency) => {
    return { currency, amount: promised(entries.filter((entry) => entry.currency === currency)) };
  });
}

async function mirrored<Record>(db: Sql, table: "customers" | "orders", id: string): Promise<Record | undefined> {
  const row = await db.selectFrom(table).select("record").where("id", "=", id).executeTakeFirst();
  return row && JSON.parse(row.record);
}
