// The records that a conversation needs, as they were when it began, with nothing in them that leads to a person.

import type { LedgerEntry } from "../../shop/entry.ts";
import type { ShopData } from "../../shop/index.ts";
import { type PresentOrder, totalOf } from "../../shop/ledger.ts";
import { type Currency, sum } from "../../shop/money.ts";
import type { Customer, Order, Product } from "../../shop/records.ts";
import { callsIn, type Events } from "../journal.ts";
import { mentions } from "../words.ts";
import type { Aliases } from "./aliases.ts";

const MAX_ORDERS = 1_000;
const MAX_VARIANTS = 100;

export interface ShopRecords {
  currency: Currency;
  customers: Customer[];
  products: Product[];
  orders: Order[];
}

/** `entries` are those booked since the conversation began, by it or not. */
export async function recordsBefore(
  data: ShopData,
  events: Events,
  user: string | null,
): Promise<ShopRecords & { entries: LedgerEntry[] }> {
  const began = events[0]?.at ?? 0;
  const isLater = (entry: LedgerEntry) => entry.at >= began;
  const all = user === null ? [] : await data.ordersOf(user, Date.now(), MAX_ORDERS);
  const entries = all.flatMap((order) => order.entries.filter(isLater));
  const texts = [...callsIn(events).map(({ args, outcome }) => [args, outcome]), ...events.flatMap(typed)];
  const seen = JSON.stringify(texts);
  const orders = all
    .filter((order) => mentions(seen, order.id) || order.entries.some(isLater))
    .filter((order) => !order.entries.some((entry) => entry.placed && isLater(entry)))
    .map((order) => undo(order, order.entries.filter(isLater)));

  const named = [...seen.matchAll(/"(?:new_)?sku":("(?:[^"\\]|\\.)*")/g)].map(([, sku = ""]) => `${JSON.parse(sku)}`);
  const skus = new Set([...named, ...orders.flatMap(({ lines }) => lines.flatMap(({ sku }) => sku ?? []))]);
  const products = new Map<string, Product>();
  for (const product of await data.products([...skus])) {
    const variants = product.family === null ? [] : await data.variants(product.family, MAX_VARIANTS);
    for (const it of [product, ...variants]) products.set(it.sku, restocked(it, entries));
  }
  const customer = user === null ? undefined : await data.customer(user);
  const currency = await data.currency();
  return { currency, customers: customer ? [customer] : [], products: [...products.values()], orders, entries };
}

function typed(event: Events[number]): string[] {
  return event.type === "message" ? [event.text] : [];
}

function undo({ held: _held, entries: _entries, ...order }: PresentOrder, later: LedgerEntry[]): Order {
  return {
    ...later.reduceRight((after, { edit }) => Object.assign(after, edit?.from), order),
    paid: order.paid - totalOf(later, "charged"),
    refunded: Math.max(0, order.refunded - totalOf(later, "refunded")),
  };
}

function restocked(product: Product, entries: LedgerEntry[]): Product {
  const moved = sum(entries.flatMap(({ stock }) => stock.map((move) => (move.sku === product.sku ? move.change : 0))));
  return { ...product, stock: product.stock === null ? null : Math.max(0, product.stock - moved) };
}

export function disguised({ currency, customers, products, orders }: ShopRecords, aliases: Aliases): ShopRecords {
  // "visa" and "paypal" name nobody, and are words that customers use.
  const method = (id: string) => (/^[a-z_]+$/.test(id) ? id : aliases.of("method", id));
  return {
    currency,
    products,
    customers: customers.map(({ id, name, email, plan, address, paymentMethods }) => ({
      email: email && aliases.of("email", email),
      id: aliases.of("customer", id),
      name: aliases.name(name),
      plan,
      address: address && aliases.address(address),
      paymentMethods: paymentMethods.map((it) => ({
        ...it,
        id: method(it.id),
        label: it.label && aliases.scrub(it.label).replace(/\b\d{4}\b/g, (digits) => aliases.of("digits", digits)),
      })),
    })),
    orders: orders.map((order) => ({
      ...order,
      id: aliases.order(order.id),
      customerId: order.customerId && aliases.of("customer", order.customerId),
      address: order.address && aliases.address(order.address),
      paymentRef: null,
      invoiceUrl: order.invoiceUrl && "https://shop.example/invoice",
      paymentMethod: order.paymentMethod && method(order.paymentMethod),
      parcels: order.parcels.map(({ number, carrier }) => ({
        number: aliases.of("reference", number),
        carrier,
        url: null,
      })),
    })),
  };
}
