// How what a file states changes a record. These are pure decisions: nothing here reads or writes.

import { MAX_AMOUNT, sum } from "../../shop/money.ts";
import type { Customer, Order, Product } from "../../shop/records.ts";
import { badInput } from "../messages/index.ts";
import type { CustomerPatch, OrderPatch, ProductPatch, Stated } from "../source.ts";
import type { Included } from "./included.ts";

export function mergeCustomer(id: string, patch: CustomerPatch, known: Customer | undefined, included: Included) {
  const blank: Customer = { id, name: patch.email ?? id, email: null, plan: null, address: null, paymentMethods: [] };
  const paymentMethods = patch.paymentMethods?.map((method) => ({
    ...method,
    balance: method.balance === null ? null : method.balance - included.balance(id, method.id),
  }));
  return overlay(known ?? blank, { ...patch, id, paymentMethods });
}

/** `counted` is the change in stock that Guichet made and that the stated stock already allows for. */
export function mergeProduct(change: Stated<ProductPatch>, known: Product | undefined, counted: number) {
  const { patch } = change;
  const stock = typeof patch.stock === "number" ? patch.stock - counted : patch.stock;
  return applyPatch(known ?? newProduct(change), { ...patch, stock });
}

function newProduct(change: Stated<ProductPatch>): Product {
  const { sku, name, price } = change.patch;
  if (name === undefined || price === undefined) {
    const code = name === undefined ? "needs_name" : "needs_price";
    throw badInput(change.where, { code, id: sku, headers: change.unread });
  }
  return { sku, name, price, stock: null, available: true, family: null, options: {}, description: null };
}

/** `refunded` may come out lower than it was: the caller decides what to do about that. */
export function mergeOrder(change: Stated<OrderPatch>, known: Order | undefined, included: Included): Order {
  const { where, patch } = change;
  const { buyer: _, leavesOutRefundsBy: _by, restatesRefunds: _restates, stopsAtShipped, ...stated } = patch;
  const stillDelivered = stopsAtShipped && stated.status === "shipped" && known?.status === "delivered";
  if (sum((patch.lines ?? []).map((line) => line.quantity * line.unitPrice)) + (patch.shipping ?? 0) > MAX_AMOUNT) {
    throw badInput(where, { code: "lines_too_large", id: patch.id });
  }
  return applyPatch(known ?? newOrder(change), {
    ...stated,
    status: stillDelivered ? undefined : stated.status,
    paid: less(stated.paid, included.money(patch.id, "charged")),
    refunded: less(stated.refunded, included.money(patch.id, "refunded")),
  });
}

export function newOrder(change: Stated<OrderPatch>): Order {
  const { id, total, lines, shipping = 0 } = change.patch;
  if (total === undefined && !lines?.length) {
    throw badInput(change.where, { code: "needs_total", id, headers: change.unread });
  }
  return {
    id,
    customerId: null,
    status: "pending",
    total: total ?? shipping + sum((lines ?? []).map((line) => line.cost ?? line.quantity * line.unitPrice)),
    shipping,
    paid: 0,
    refunded: 0,
    placedAt: null,
    deliveredAt: null,
    paymentRef: null,
    paymentMethod: null,
    address: null,
    parcels: [],
    lines: [],
  };
}

function less(stated: number | undefined, part: number): number | undefined {
  return stated === undefined ? undefined : stated - part;
}

/** The fields that a record leaves out when it has no value for them. Its other fields hold null. */
const OPTIONAL = ["categories", "image", "url", "shippedAt", "invoiceUrl", "isRefundedByHand"] as const;

type Clearing<T> = { [Field in keyof T]?: Field extends (typeof OPTIONAL)[number] ? T[Field] | null : T[Field] };

export function applyPatch<T extends Product | Order>(record: T, patch: Clearing<NoInfer<T>>): T {
  const merged = overlay(record, patch as Partial<T>);
  for (const field of OPTIONAL) if (Reflect.get(merged, field) === null) Reflect.deleteProperty(merged, field);
  return merged;
}

export function overlay<T extends object>(record: T, patch: Partial<NoInfer<T>>): T {
  return { ...record, ...Object.fromEntries(Object.entries(patch).filter(([, value]) => value !== undefined)) };
}
